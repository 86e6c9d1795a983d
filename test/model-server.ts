import { once } from "node:events";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { serve } from "./serve";

type WireCall = { id: string; function: { name: string; arguments: string } };
export type ModelRequest = {
  messages: {
    role: string;
    content: string;
    tool_calls?: WireCall[];
    tool_call_id?: string;
    reasoning_content?: string;
  }[];
  tools?: { function: { name: string; description: string; parameters: object } }[];
  [field: string]: unknown;
};

/** A choice to frame as an event, text to write as it is, or a step such as a pause. */
export type Chunk = object | string | ((response: ServerResponse) => unknown);
export type Reply = Chunk[] | { status: number; headers?: Record<string, string>; body?: unknown };
export type Script = (request: ModelRequest, path: string) => Reply | Promise<Reply>;

export const MODEL_KEY = "sk-test-not-a-real-key";
let nextId = 0;

export function finish(reason: string): Chunk {
  return { delta: {}, finish_reason: reason };
}

export function calls(...list: [name: string, args: unknown][]): Chunk[] {
  const chunks = list.map(([name, args], index) => {
    const call = { index, id: `call_${nextId++}`, function: { name, arguments: JSON.stringify(args) } };
    return { delta: { tool_calls: [call] } };
  });
  return [...chunks, finish("tool_calls")];
}

export function says(...pieces: string[]): Chunk[] {
  return [...pieces.map((content) => ({ delta: { content } })), finish("stop")];
}

export function refusal(message: string): Reply {
  return { status: 400, body: { error: { type: "invalid_request_error", message } } };
}

/** What one provider or another refuses in a tool, and so no request may hold. */
function refusedTool({ tools = [] }: ModelRequest): Reply | undefined {
  for (const tool of tools.flatMap((entry) => entry.functionDeclarations ?? entry.function ?? entry)) {
    const schema = tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema;
    if (!/^[a-z][\w-]{0,63}$/i.test(tool.name)) return refusal("A function's name must start with a letter.");
    if (schema.anyOf ?? schema.oneOf ?? schema.allOf) return refusal("No oneOf, allOf or anyOf at the top level.");
  }
}

/** A chunk that keeps the stream open and silent until the client hangs up. */
export function stall(response: ServerResponse): Promise<unknown> {
  response.flushHeaders();
  return once(response, "close");
}

/** This reply to the user's question, then a closing word. */
export function thenCloses(reply: Reply, closing = "Done."): Script {
  return ({ messages }) => (messages.at(-1)?.role === "user" ? reply : says(closing));
}

/** These replies, one for each request; the last is repeated. */
export function inOrder(...replies: Reply[]): Script {
  let next = 0;
  return () => replies[Math.min(next++, replies.length - 1)] ?? [];
}

export type ModelServer = {
  reply: Script;
  /** The reply to a GET, and the path and headers of each. */
  list: Reply;
  listings: { path: string; headers: IncomingHttpHeaders }[];
  requests: ModelRequest[];
  /** The exact text and the headers of each request. */
  bodies: string[];
  headers: IncomingHttpHeaders[];
  /** How many replies are still being written. */
  open: number;
  /** The body for `PUT /api/model`, and the same as environment variables. */
  settings: { provider: "openai-compatible"; baseUrl: string; model: string; apiKey: string };
  env: Record<string, string>;
  close(): void;
};

async function write(reply: Reply, response: ServerResponse): Promise<void> {
  if (!Array.isArray(reply)) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of reply) {
    if (typeof chunk === "function") await chunk(response);
    else if (typeof chunk === "string") response.write(chunk);
    else response.write(`data: ${JSON.stringify({ choices: [{ index: 0, finish_reason: null, ...chunk }] })}\n\n`);
  }
  response.end("data: [DONE]\n\n");
}

/** A scripted OpenAI-compatible server on loopback that records every request. */
export async function startModel(): Promise<ModelServer> {
  const { port, close } = await serve(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    // A client with a short time limit may have left already.
    if (body === undefined || response.closed) return;
    const { url: path = "", headers } = request;
    if (request.method === "GET") {
      model.listings.push({ path, headers });
      return write(model.list, response);
    }
    const parsed = JSON.parse(body);
    model.bodies.push(body);
    model.headers.push(headers);
    model.requests.push(parsed);
    model.open++;
    response.once("close", () => model.open--);
    await write(refusedTool(parsed) ?? (await model.reply(parsed, path)), response);
  });
  const baseUrl = `http://127.0.0.1:${port}/v1`;
  const model: ModelServer = {
    reply: () => says("Done."),
    list: { status: 200, body: { data: [{ id: "scripted" }, { id: "larger" }] } },
    listings: [],
    requests: [],
    bodies: [],
    headers: [],
    open: 0,
    settings: { provider: "openai-compatible", baseUrl, model: "scripted", apiKey: MODEL_KEY },
    env: {
      ASKFRAME_PROVIDER: "openai-compatible",
      ASKFRAME_BASE_URL: baseUrl,
      ASKFRAME_API_KEY: MODEL_KEY,
      ASKFRAME_MODEL: "scripted",
    },
    close,
  };
  return model;
}
