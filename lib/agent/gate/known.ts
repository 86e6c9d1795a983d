import type { ModelMessage } from "ai";
import type { Known } from "../figures";
import { TAKES_PROSE } from "../model/own-tools";

/** The figures that a request gives the model. Its own earlier prose is no source, or a guess would vouch for itself. */
export function knownFrom(schema: string, today: string, messages: ModelMessage[]): Known {
  const known: Known = { exact: [schema, today.slice(0, 4)], measured: [], today };
  for (const { content } of messages) {
    if (typeof content === "string") known.exact.push(content);
    for (const part of typeof content === "string" ? [] : content) {
      if (part.type === "tool-call" && !TAKES_PROSE.includes(part.toolName))
        known.exact.push(JSON.stringify(part.input));
      if (part.type === "tool-result" && part.output.type === "text" && !/^Error:/m.test(part.output.value)) {
        known.measured.push(part.output.value);
      }
    }
  }
  return known;
}
