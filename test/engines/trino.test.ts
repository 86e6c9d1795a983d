import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { expect, inject, onTestFinished, test } from "vitest";
import { serve } from "../serve";
import { admin, connect, datasetOn, engineAt, refusedWith } from "./warehouses";

const ORDERS = "select orderkey from tpch.tiny.orders order by 1";
const ALL_ORDERS = await admin("trino", ORDERS);

type Meddle = (request: IncomingMessage, response: ServerResponse, pass: () => Promise<string>) => unknown;

/** A gateway before the real server. `pass` sends the request on, and gives the server's reply. */
async function gateway(meddle: Meddle) {
  const { port, close } = await serve(async (request, response) => {
    const { method, url } = request;
    const body = (await text(request)) || undefined;
    const headers = Object.entries(request.headers).filter(([name]) => name.startsWith("x-trino-"));
    const pass = async () =>
      (await fetch(`http://127.0.0.1:${inject("trino").port}${url}`, { method, body, headers })).text();
    await meddle(request, response, pass);
  });
  onTestFinished(close);
  return { port };
}

test("a user who may set no session property connects, and is refused only once", async () => {
  const restricted = { ...inject("trinoSignIn"), tls: true, user: "restricted", database: "tpch" };
  const dataset = await datasetOn(await connect("trino", restricted), ["tiny", "nation"]);
  expect(dataset.tables[0]?.rowCount).toBe(25);
  const failed = `select 1 from system.runtime.queries where "user" = 'restricted' and error_code = 'PERMISSION_DENIED'`;
  expect(await admin("trino", failed)).toHaveLength(1);
});

test.each([
  ["seconds", () => "2"],
  ["a date", () => new Date(Date.now() + 3500).toUTCString()],
])("Retry-After in %s is waited out", async (_, retryAfter) => {
  let opensAt = 0;
  let early = 0;
  const address = await gateway(async (_, response, pass) => {
    if (opensAt && Date.now() >= opensAt) return response.end(await pass());
    early++;
    opensAt ||= Date.now() + 1900;
    response.writeHead(429, { "retry-after": retryAfter() }).end();
  });
  expect((await engineAt("trino", address).run("select 1")).rows).toEqual([[1]]);
  expect(early).toBe(1);
});

test("a wait past the time limit is passed on at once", async () => {
  const address = await gateway((_, response) => response.writeHead(503, { "retry-after": "600" }).end("Upgrading"));
  await expect(engineAt("trino", address).run("select 1")).rejects.toMatchObject({
    retryAfter: 600,
    message: expect.stringMatching(/Upgrading.*600 s/),
  });
});

test("every reply may be lost once, and no row is lost or repeated", async () => {
  const dropped = new Set<string | undefined>();
  const address = await gateway(async ({ url }, response, pass) => {
    const reply = await pass();
    if (dropped.has(url)) return response.end(reply);
    // Before the reply and half-way through it, in turn.
    if (dropped.add(url).size % 2) return response.destroy();
    response.write(reply.slice(0, reply.length / 2), () => response.destroy());
  });
  expect((await engineAt("trino", address).run(ORDERS)).rows).toEqual(ALL_ORDERS);
  expect(dropped.size).toBeGreaterThan(2);
});

test("the server's own explanation is shown", async () => {
  const { port, password } = inject("trinoSignIn");
  expect((await refusedWith("trino", { password })).message).toContain("Password not allowed for insecure");
  expect((await refusedWith("trino", { port, tls: true, password: "mistyped" })).message).toContain(
    "Invalid credentials",
  );
  const long = await engineAt("trino")
    .run(`select '${"x".repeat(1_000_000)}'`)
    .catch(String);
  expect(long).toContain("exceeds the maximum length");
});

test.each([
  [400, "No cluster serves this catalog", "HTTP 400: No cluster serves this catalog"],
  [502, "<html><title>Bad Gateway</title><body><p>nginx</p></body></html>", "(HTTP 502: Bad Gateway)"],
  [500, "Could not check top-secret", "Could not check [hidden]"],
  [302, "", "points to another address"],
  [200, "{}", "not that of the chosen engine"],
])("and so is a gateway's, with status %i", async (status, body, shown) => {
  const address = await gateway((_, response) => response.writeHead(status, { location: "/" }).end(body));
  expect((await refusedWith("trino", { ...address, password: "top-secret" })).message).toContain(shown);
});

test("a name that no header can hold is refused in our words", async () => {
  expect((await refusedWith("trino", { user: "张伟" })).code).toBe("warehouse-latin-only");
});
