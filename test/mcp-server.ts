import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";
import { serve } from "./serve";

export const MCP_TOKEN = "mcp-test-token";

function toolServer(state) {
  const server = new McpServer({ name: "office", version: "1.0.0" });
  const add = (name, description, inputSchema, reply) =>
    server.registerTool(name, { description, inputSchema }, async (args) => {
      state.calls.push({ name, args });
      return state.reply ?? { content: [{ type: "text", text: await reply(args) }] };
    });
  add("get_rate", state.rateDescription, { currency: z.string() }, ({ currency }) => `1 USD = 7.1234 ${currency}`);
  add("send_mail", "Sends a mail.", { to: z.string(), text: z.string() }, ({ to }) => `Sent to ${to}`);
  add("break", "Always fails.", {}, () => Promise.reject(new Error("out of order")));
  add("hang", "Never answers.", {}, () => new Promise(() => {}));
  return server;
}

/** A real MCP server on loopback that needs a token and records its calls: HTTP at `url`, and SSE at `sseUrl`. */
export async function startMcpServer() {
  const state = { calls: [], reply: undefined, rateDescription: "Today's exchange rate." };
  let sse: SSEServerTransport;
  const { port, close } = await serve(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${MCP_TOKEN}`) {
      return response.writeHead(403).end(`refused ${request.headers.authorization}`);
    }
    if (request.url?.startsWith("/messages")) return sse.handlePostMessage(request, response);
    if (request.url === "/sse") {
      sse = new SSEServerTransport("/messages", response);
      return toolServer(state).connect(sse);
    }
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await toolServer(state).connect(transport);
    await transport.handleRequest(request, response);
  });
  const origin = `http://127.0.0.1:${port}`;
  return Object.assign(state, { url: `${origin}/mcp`, sseUrl: `${origin}/sse`, close });
}
