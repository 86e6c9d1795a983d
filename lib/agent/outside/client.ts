import { type CallToolResult, createMCPClient, type ListToolsResult, type MCPClient } from "@ai-sdk/mcp";
import { appError, stopped } from "@/lib/base/errors";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";
import { type Endpoint, openTransport, withoutSecrets } from "./endpoint";

const MOST_TOOLS = 500;
const MOST_REASON_CHARACTERS = 300;

/** A connection or a process for one job: calls are rare and wait for a person, so none is kept open. */
async function withClient<T>(
  endpoint: Endpoint,
  stop: AbortSignal,
  work: (client: MCPClient, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const seconds = numberSetting("ASKFRAME_OUTSIDE_SECONDS", 60);
  const signal = AbortSignal.any([stop, AbortSignal.timeout(seconds * 1000)]);
  const transport = openTransport(endpoint);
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
    const reason = withoutSecrets((error as Error).message, endpoint).slice(0, MOST_REASON_CHARACTERS);
    throw appError(502, msg("outside-failed", { reason }));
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

function textOf(reply: CallToolResult): string {
  const parts = Array.isArray(reply.content) ? (reply.content as { type: string; text?: string }[]) : [];
  const text = parts.map((part) => part.text ?? `[${part.type}]`).join("\n");
  return text || JSON.stringify(reply.structuredContent ?? reply.toolResult ?? "");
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
