import dns from "node:dns";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { listOutsideTools } from "@/lib/agent/outside/client";
import { freePort } from "@/test/free-port";
import { MCP_TOKEN, startMcpServer } from "@/test/mcp-server";
import { modelReply } from "@/test/model-reply";
import { startModel } from "@/test/model-server";
import { startProxy } from "@/test/proxy-server";

vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));
// Every name leads to this machine.
const { lookup } = dns;
vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));

const model = await startModel();
const port = Number(new URL(model.settings.baseUrl).port);
const proxy = await startProxy(port);
const HOST = `api.models.test:${port}`;
afterAll(() => [model, proxy].forEach((server) => void server.close()));
afterEach(() => {
  vi.unstubAllEnvs();
  proxy.asked.length = 0;
});

function replyWith(env) {
  const all = { ...model.env, ASKFRAME_BASE_URL: `http://${HOST}/v1`, ...env };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
  return modelReply();
}

test.each([
  ["HTTP_PROXY", { HTTP_PROXY: proxy.url }, [HOST]],
  ["a lower-case name and no scheme", { http_proxy: proxy.url.replace("http://", "") }, [HOST]],
  ["NO_PROXY for another host", { HTTP_PROXY: proxy.url, NO_PROXY: "other.test" }, [HOST]],
  ["NO_PROXY for its domain", { HTTP_PROXY: proxy.url, NO_PROXY: "other.test, .models.test" }, []],
  ["HTTPS_PROXY and plain HTTP", { HTTPS_PROXY: proxy.url }, []],
  ["a model on this machine", { HTTP_PROXY: proxy.url, ASKFRAME_BASE_URL: model.settings.baseUrl }, []],
])("a model is reached with %s", async (_, env, asked) => {
  expect([(await replyWith(env)).text, proxy.asked]).toEqual(["Done.", asked]);
});

test.each([
  ["is down", "http", `http://ann:proxy-secret@127.0.0.1:${await freePort()}`, /connection was refused/],
  ["wants a login", "http", `http://${proxy.address}`, /wants a user and password/],
  ["wants a login for a tunnel", "https", `http://${proxy.address}`, /wants a user and password/],
  ["has no valid address", "https", "http://ann:proxy-secret@", /address is not valid/],
  ["leads to a server without TLS", "https", proxy.url, /No secure connection/],
])("a proxy that %s is named, and its password is not", async (_, scheme, url, cause) => {
  const { failure } = await replyWith({ HTTP_PROXY: url, ASKFRAME_BASE_URL: `${scheme}://${HOST}/v1` });
  expect(failure?.message).toMatch(cause);
  expect(failure?.message).toContain("HTTPS_PROXY");
  expect(JSON.stringify(failure)).not.toMatch(/proxy-secret|fetch failed/);
});

test("an MCP server is reached through the proxy too", async () => {
  const mcp = await startMcpServer();
  const toMcp = await startProxy(Number(new URL(mcp.url).port));
  vi.stubEnv("HTTP_PROXY", toMcp.url);
  const endpoint = { transport: "http", address: mcp.url.replace("127.0.0.1", "tools.test"), secret: MCP_TOKEN };
  expect(await listOutsideTools(endpoint, new AbortController().signal)).not.toEqual([]);
  expect(toMcp.asked[0]).toMatch(/^tools\.test/);
  for (const server of [mcp, toMcp]) server.close();
});
