import { afterAll, expect, test } from "vitest";
import { db } from "@/lib/store/db";
import { outsideServers } from "@/lib/store/outside-servers";
import { ask, scriptedModel } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import { freePort } from "@/test/free-port";
import { MCP_TOKEN, startMcpServer } from "@/test/mcp-server";
import { callOutsideTool, listOutsideTools } from "./client";
import { objectSchema } from "./tool-schema";

const model = await scriptedModel();
const mcp = await startMcpServer();
afterAll(mcp.close);
const endpoint = { transport: "http", address: mcp.url, secret: MCP_TOKEN };
const { signal } = new AbortController();
const text = (text) => ({ type: "text", text });

test.each([
  [
    "an embedded text",
    { content: [{ type: "resource", resource: { uri: "doc://1", text: "Rules" } }] },
    "[resource: doc://1]\nRules",
  ],
  [
    "embedded bytes",
    { content: [{ type: "resource", resource: { uri: "doc://1", blob: "AAAA" } }] },
    "[resource: doc://1]",
  ],
  [
    "a link",
    { content: [text("See"), { type: "resource_link", name: "Plan", uri: "doc://2" }] },
    "See\n[Plan: doc://2]",
  ],
  ["an image", { content: [{ type: "image", data: "AAAA", mimeType: "image/png" }] }, "[image]"],
  ["data beside text", { content: [text("Found")], structuredContent: { rate: 7 } }, 'Found\n{"rate":7}'],
  ["data that the text repeats", { content: [text('{ "rate": 7 }')], structuredContent: { rate: 7 } }, '{ "rate": 7 }'],
])("a reply keeps %s", async (_, reply, expected) => {
  mcp.reply = reply;
  expect((await callOutsideTool(endpoint, "get_rate", { currency: "CNY" }, signal)).text).toBe(expected);
});

test.each([
  [
    { address: `http://127.0.0.1:${await freePort()}/mcp` },
    "The MCP server can't be reached. The connection was refused.",
  ],
  [{ secret: "wrong" }, "The MCP server refused the request (HTTP 403)."],
  [{ transport: "sse", address: mcp.sseUrl, secret: "wrong" }, "The MCP server refused the request (HTTP 403)."],
])("a failure is told in our own words: %j", async (change, words) => {
  await expect(listOutsideTools({ ...endpoint, ...change }, signal)).rejects.toThrow(words);
});

const string = { type: "string" };
const either = {
  type: "object",
  properties: { page: string },
  anyOf: [{ properties: { mode: { const: "id" }, id: string }, required: ["mode", "id"] }, { $ref: "#/$defs/byTitle" }],
  allOf: [{ required: ["page"] }],
  $defs: { byTitle: { properties: { mode: { const: "title" }, title: string }, required: ["mode", "title"] } },
};

test("alternatives at the top of a schema become one object with all their arguments", () => {
  expect(objectSchema(either)).toEqual({
    type: "object",
    properties: { page: string, id: string, title: string, mode: { anyOf: [{ const: "id" }, { const: "title" }] } },
    required: ["page", "mode"],
    $defs: either.$defs,
  });
});

test("a tool with such a schema, on a server whose name starts with a digit, does not break the chat", async () => {
  const tools = [{ name: "find", description: "", inputSchema: either, allowed: true }];
  await db().insert(outsideServers).values({ id: "s", name: "21st", transport: "http", address: mcp.url, tools });
  expect((await ask((await datasetFromText("t.csv", "Item,Price\npen,2")).id, "Hello")).text).toBe("Done.");
  expect(model.requests[0].tools.at(-1).function.name).toBe("mcp_21st__find");
});
