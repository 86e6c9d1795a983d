import type { Endpoint } from "./endpoint";
import { fault, providerFault } from "./failures";
import { isRecord, parseJson, records } from "./json";

// A model that loops would otherwise stream for ever. An event of one token takes about 300 characters.
const MOST_CHARACTERS = 20_000_000;
// Qianfan's `flag`: from this value on, the reply must not be used.
const UNSAFE_FLAG = 2;
// An event of any API has one of these. Anything else is an error in a shape of its own.
const EVENT_FIELDS = ["choices", "type", "candidates", "promptFeedback", "usageMetadata"];

function mendFunction(called: Record<string, unknown>): void {
  // The SDK drops a first fragment whose name is blank, but waits for one that is absent.
  if (called.name === "") delete called.name;
  if (isRecord(called.arguments)) called.arguments = JSON.stringify(called.arguments);
}

function mendChoice(choice: Record<string, unknown>): void {
  // A server that ignores `stream` sends one whole message.
  const delta = choice.delta ?? choice.message;
  if (Number(choice.flag) >= UNSAFE_FLAG) choice.finish_reason = "content_filter";
  choice.finish_reason ||= choice.delta || !delta ? null : "stop";
  if (!isRecord(delta)) return;
  choice.delta = delta;
  // GLM's filter speaks as "user", which the SDK rejects.
  delete delta.role;
  for (const call of records(delta.tool_calls)) if (isRecord(call.function)) mendFunction(call.function);
}

function mendEvent(endpoint: Endpoint, data: string): string {
  const event = parseJson(data);
  if (!isRecord(event)) throw fault("garbled");
  if (event.error || event.error_code || [event.object, event.type].includes("error"))
    throw providerFault(endpoint, data);
  if (event.type === "response.failed") throw providerFault(endpoint, JSON.stringify(event.response ?? event));
  delete event.error;
  if (event.usage && !event.type) event.choices ??= [];
  if (!EVENT_FIELDS.some((field) => event[field])) throw providerFault(endpoint, data);
  records(event.choices).forEach(mendChoice);
  return `data: ${JSON.stringify(event)}\n\n`;
}

/**
 * Mends server-sent events before the SDK validates them, which is too early for middleware.
 * A 200 whose body is plain JSON is read as one event. Keep-alive comments and pings are not progress.
 */
export function mendEvents(endpoint: Endpoint, onProgress: () => void): TransformStream<string, string> {
  let characters = 0;
  let partLine = "";
  let plainBody: string | undefined = "";

  function readLine(line: string, output: TransformStreamDefaultController<string>): void {
    if (!line.startsWith("data:")) {
      if (plainBody !== undefined && !line.startsWith(":")) plainBody += line;
      return;
    }
    plainBody = undefined;
    const data = line.slice("data:".length).trim();
    if (data === "[DONE]") output.terminate();
    else if (!/^(\{\s*"type":\s*"ping"\s*\})?$/.test(data)) {
      onProgress();
      output.enqueue(mendEvent(endpoint, data));
    }
  }

  return new TransformStream({
    transform(text, output) {
      characters += text.length;
      if (characters > MOST_CHARACTERS) throw fault("too-long");
      const lines = (partLine + text).split("\n");
      partLine = lines.pop() ?? "";
      for (const line of lines) readLine(line, output);
    },
    flush(output) {
      // Half an event means a cut stream, which is reported when no finish reason has come.
      if (!partLine.startsWith("data:") || parseJson(partLine.slice("data:".length))) readLine(partLine, output);
      if (plainBody?.trim()) output.enqueue(mendEvent(endpoint, plainBody));
    },
  });
}
