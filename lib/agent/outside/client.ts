import { isDeepStrictEqual } from "node:util";
import { type CallToolResult, createMCPClient, type ListToolsResult, type MCPClient } from "@ai-sdk/mcp";
import { appError, stopped } from "@/lib/base/errors";
import { outboundFetch, unreached } from "@/lib/base/outbound";
import { numberSetting } from "@/lib/base/settings";
import { type Message, msg } from "@/lib/present/messages";
import { isRecord, parseJson, records } from "../providers/json";
import { type Endpoint, openTransport, withoutSecrets } from "./endpoint";

const MOST_TOOLS = 500;
const MOST_REASON_CHARACTERS = 300;

type Watched = { send: typeof fetch; failure?: Message };

/** A `fetch` that notes why its last request failed, which the client's own errors don't tell apart. */
function watchedFetch({ transport }: Endpoint): Watched {
  const watched: Watched = {
    async send(url, init) {
      const response = await outboundFetch(String(url), { ...init, redirect: "manual" }).catch((error) => {
        watched.failure = msg("outside-unreachable", unreached(String(url), error));
        throw error;
      });
      // Over HTTP, a server may well refuse the GET for its optional stream.
      if (transport === "sse" || init?.method === "POST") {
        watched.failure = response.ok ? undefined : msg("outside-refused", { status: response.status });
      }
      return response;
    },
  };
  return watched;
}

/** The server's own words if it answered with an error, which then has a number; never the client library's. */
function failureOf(error: unknown, endpoint: Endpoint): Message {
  const { code, message } = error as Error & { code?: unknown };
  if (typeof code !== "number")
    return msg(endpoint.transport === "stdio" ? "outside-command-failed" : "outside-garbled");
  return msg("outside-failed", { reason: withoutSecrets(message, endpoint).slice(0, MOST_REASON_CHARACTERS) });
}

/** A connection or a process for one job: calls are rare and wait for a person, so none is kept open. */
async function withClient<T>(
  endpoint: Endpoint,
  stop: AbortSignal,
  work: (client: MCPClient, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const seconds = numberSetting("ASKFRAME_OUTSIDE_SECONDS", 60);
  const signal = AbortSignal.any([stop, AbortSignal.timeout(seconds * 1000)]);
  const watched = watchedFetch(endpoint);
  const transport = openTransport(endpoint, watched.send);
  let client: MCPClient | undefined;
  try {
    client = await createMCPClient({
      clientName: "askframe",
      transport,
      initializationOptions: { signal },
      maxRetries: 0,
    });
    return await work(client, signal);
  } catch (error) {
    if (stop.aborted) throw stopped();
    if (signal.aborted) throw appError(504, msg("outside-timeout", { seconds }));
    throw appError(502, watched.failure ?? failureOf(error, endpoint));
  } finally {
    await client?.close();
  }
}

export function listOutsideTools(endpoint: Endpoint, stop: AbortSignal): Promise<ListToolsResult["tools"]> {
  return withClient(endpoint, stop, async (client, signal) => {
    const tools: ListToolsResult["tools"] = [];
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ params: cursor ? { cursor } : undefined, options: { signal } });
      tools.push(...page.tools);
      cursor = page.nextCursor;
    } while (cursor && tools.length < MOST_TOOLS);
    return tools;
  });
}

/** Images, sounds and other bytes are only named. */
function partText(part: Record<string, unknown>): string {
  if (typeof part.text === "string") return part.text;
  const { uri, name, description, text } = isRecord(part.resource) ? part.resource : part;
  const label = `[${[name ?? part.type, uri].filter(Boolean).join(": ")}]`;
  return [label, description, text].filter(Boolean).join("\n");
}

function textOf(reply: CallToolResult): string {
  const texts = records(reply.content).map(partText).filter(Boolean);
  const structured = reply.structuredContent ?? reply.toolResult;
  // The specification asks servers to repeat it as text, but not all do.
  const untold = structured != null && !texts.some((text) => isDeepStrictEqual(parseJson(text), structured));
  return [...texts, ...(untold ? [JSON.stringify(structured)] : [])].join("\n") || '""';
}

export function callOutsideTool(
  endpoint: Endpoint,
  name: string,
  args: unknown,
  stop: AbortSignal,
): Promise<{ text: string; failed: boolean }> {
  return withClient(endpoint, stop, async (client, abortSignal) => {
    const [tool] = Object.values(client.toolsFromDefinitions({ tools: [{ name, inputSchema: { type: "object" } }] }));
    const reply = (await tool?.execute?.(args, { toolCallId: name, messages: [], abortSignal })) as CallToolResult;
    return { text: withoutSecrets(textOf(reply), endpoint), failed: reply.isError === true };
  });
}
