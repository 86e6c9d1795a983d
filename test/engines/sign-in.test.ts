import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import tls from "node:tls";
import { afterEach, describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { newCertificates } from "./certificates";
import { startPgBouncer } from "./postgres-server";
import { admin, engineAt, KINDS, refusedWith } from "./warehouses";

afterEach(() => vi.restoreAllMocks());

async function serve(answer: (socket: Socket) => void) {
  const server = createServer((socket) => answer(socket.on("error", () => {}).unref())).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

describe.each(KINDS)("%s", (kind) => {
  const secure = { tls: true, ...(kind === "trino" && inject("trinoSignIn")) };

  // First, while no connection or session is there to be used again.
  test("a certificate from an unknown authority is refused, with the fix", async () => {
    const { connect } = tls;
    const secureContext = tls.createSecureContext({ ca: newCertificates().authority });
    vi.spyOn(tls, "connect").mockImplementation((options, ...rest) => connect({ ...options, secureContext }, ...rest));
    const { code, message } = await refusedWith(kind, secure);
    expect([code, message]).toEqual(["warehouse-tls", expect.stringContaining("NODE_EXTRA_CA_CERTS")]);
  });

  test("TLS and a password work once the authority is trusted", async () => {
    expect((await engineAt(kind, secure).run("select 1")).rows).toEqual([[1]]);
  });

  test("a certificate for another host is refused", async () => {
    expect((await refusedWith(kind, { ...secure, host: "localhost" })).message).toContain("for another host");
  });

  test.each(["a-wrong-password", ""])("the password '%s' is refused", async (password) => {
    const { code, message } = await refusedWith(kind, { ...secure, password });
    expect(code).toBe("warehouse-sign-in");
    expect(message).not.toMatch(/SASL|a-wrong/);
  });

  test("a server that hangs up, or is of another kind, is described in our words", async () => {
    const rude = await serve((socket) => socket.end());
    expect((await refusedWith(kind, { port: rude })).message).toContain("(the connection was cut)");
    // A MySQL client would wait for the greeting that no other server sends.
    if (kind === "mysql") return;
    expect((await refusedWith(kind, { port: inject("mysql").port })).message).toContain(
      "not that of the chosen engine",
    );
  });
});

describe("TLS never falls back to plain text", () => {
  test("on Trino", async () => {
    expect((await refusedWith("trino", { tls: true })).message).toContain("offers no TLS");
  });

  test("on PostgreSQL", async () => {
    const { address, stop } = await startPgBouncer(inject("postgres"));
    onTestFinished(stop);
    expect((await refusedWith("postgres", { ...address, tls: true })).message).toContain("offers no TLS");
  });

  test("on MySQL", async () => {
    const [[cert, key] = []] = await admin("mysql", "select @@ssl_cert, @@ssl_key");
    async function serveWith(files: string) {
      await admin("mysql", `set global ${files}`);
      await admin("mysql", "alter instance reload tls no rollback on error");
    }
    onTestFinished(() => serveWith(`ssl_cert = '${cert}', ssl_key = '${key}'`));
    await serveWith("ssl_cert = 'none', ssl_key = 'none'");
    expect((await refusedWith("mysql", { tls: true })).message).toContain("offers no TLS");
  });
});

test("a MySQL that insists on TLS says to turn it on", async () => {
  const insist = (value: string) => admin("mysql", `set global require_secure_transport = ${value}`, { ssl: {} });
  onTestFinished(async () => void (await insist("off")));
  await insist("on");
  expect((await refusedWith("mysql", {})).message).toContain("Turn TLS on");
});
