import { DefaultChatTransport, readUIMessageStream } from "ai";
import { afterAll, beforeEach } from "vitest";
import * as askRoute from "@/app/api/ask/route";
import * as chatRoute from "@/app/api/chat/route";
import * as oneChat from "@/app/api/chats/[id]/route";
import { newId } from "@/lib/base/ids";
import { callRoute } from "./call-route";
import { calls, says, startModel, thenCloses } from "./model-server";

/** The JSON of a reply; a failure is thrown with its status and code. */
export async function jsonOf(reply) {
  const response = await reply;
  const json = response.status === 204 ? undefined : await response.json();
  if (!response.ok) throw Object.assign(new Error(json.error.message), { status: response.status, ...json.error });
  return json;
}

export function ask(datasetId, question, more = {}, headers = {}) {
  return jsonOf(callRoute(askRoute.POST, { body: { datasetId, question, ...more }, headers }));
}

export function partsOf(message, type) {
  return message.parts.filter((part) => part.type === `data-${type}`).map(({ data }) => data);
}

/** Talks to /api/chat as the page does. */
export function newChat(datasetId, headers = {}) {
  const id = newId();
  async function stream(action, signal = undefined) {
    const transport = new DefaultChatTransport({
      api: "http://127.0.0.1/api/chat",
      prepareSendMessagesRequest: () => ({ body: { chatId: id, datasetId, action }, headers }),
      async fetch(url, init) {
        const response = await chatRoute.POST(new Request(url, init), { params: Promise.resolve({}) });
        return response.ok ? response : jsonOf(response);
      },
    });
    const chunks = await transport.sendMessages({ chatId: id, messages: [], abortSignal: signal });
    return readUIMessageStream({ stream: chunks });
  }
  async function act(action) {
    let last: unknown;
    for await (const message of await stream(action)) last = message;
    return last;
  }
  return {
    id,
    stream,
    act,
    ask: (text, more = {}) => act({ type: "ask", text, ...more }),
    load: () => jsonOf(callRoute(oneChat.GET, { params: { id }, headers })),
    delete: () => jsonOf(callRoute(oneChat.DELETE, { params: { id }, headers })),
  };
}

/** A scripted model, connected afresh for each test of the file. */
export async function scriptedModel() {
  const server = await startModel();
  const model = Object.assign(server, {
    connect: () => Object.assign(process.env, server.env),
    disconnect: () => Object.assign(process.env, { ASKFRAME_PROVIDER: "builtin" }),
    willCall: (...list) => Object.assign(server, { reply: thenCloses(calls(...list)) }),
    willSay: (...pieces) => Object.assign(server, { reply: () => says(...pieces) }),
    /** The replies to calls in the last request. */
    told: () => server.requests.at(-1).messages.flatMap(({ role, content }) => (role === "tool" ? [content] : [])),
    forget: () => Object.assign(server, { requests: [], bodies: [] }),
  });
  beforeEach(() => {
    model.connect();
    model.forget().willSay("Done.");
  });
  afterAll(server.close);
  return model;
}
