import type { StoredResult } from "@/lib/results/result";
import type { ChatEvent, EventOf } from "../chats/events";
import { TEXT_CALL } from "../providers/text-calls";
import { errorKind, resultText } from "./shared";

/** The calls whose outcome the model may see, with their results. It is empty unless results are shared. */
export type SharedOutcomes = Map<EventOf<"call">, StoredResult | undefined>;

function callReply(event: EventOf<"call">, shared: SharedOutcomes): string {
  const { ref } = event;
  // In words: a small model parrots JSON, or makes the call again.
  if (!shared.has(event)) return `The user sees this as ${ref}. If that is all, say so in one sentence, with no call.`;
  const result = shared.get(event);
  if (result) return resultText(ref, result);
  if (event.outcome?.type === "failure")
    return JSON.stringify({ result: ref, failed: errorKind(event.outcome.message) });
  return JSON.stringify({ result: ref, waiting: "the user is picking a value" });
}

function needsRewriting({ problem, made }: EventOf<"reply">): boolean {
  return problem !== undefined && problem.code !== "call-repeated" && made.callId.startsWith(TEXT_CALL);
}

/** A server that can't parse a model's calls seldom shows them to it again, and the model then parrots a bare error. */
function mendRequest({ made: { call }, text }: EventOf<"reply">): string {
  const written = JSON.stringify({ name: call.tool, arguments: call.args });
  return `You wrote <tool_call>${written}</tool_call>\n${text}\nWrite the corrected <tool_call> for my question.`;
}

function outsideReply({ state, output }: EventOf<"outside">): string {
  if (state === "approved") return output ?? "The call was interrupted; it may or may not have taken effect.";
  return state === "denied" ? "The user denied this call. Don't repeat it." : "Not run: the user did not approve it.";
}

/** What the model is told of a call. Every call gets an answer, since providers refuse a history with an open one. */
export function replyTo(event: ChatEvent, shared: SharedOutcomes): string {
  switch (event.kind) {
    case "call":
      return callReply(event, shared);
    case "board":
      return "The user sees the board as a card. Say so in one sentence, with no call.";
    case "reply":
      return needsRewriting(event) ? mendRequest(event) : event.text;
    case "outside":
      return outsideReply(event);
    case "choice": {
      const picked = event.choice.options[event.picked ?? -1]?.reply;
      return picked === undefined ? "The user picked no option." : `The user picked: ${picked}`;
    }
    default:
      return "Offered to the user.";
  }
}
