import type { ChatAction, ChatMessage, ChatParts } from "@/lib/present/chat-view";

export type Part = ChatMessage["parts"][number];

/** A question and its answer. A drill-down has no question. */
export type Turn = {
  key: string;
  question?: string;
  /** Absent until the server has taken the turn. */
  about?: ChatMessage["metadata"];
  parts: Part[];
  busy?: boolean;
  /** An action that did not go through, kept so that it can be sent again. */
  unsent?: { action: ChatAction; reason?: string };
};

export function toTurns(messages: ChatMessage[]): Turn[] {
  const questions = new Map<string | undefined, string>();
  for (const { role, metadata, parts } of messages) {
    if (role === "user" && parts[0]?.type === "text") questions.set(metadata?.turnId, parts[0].text);
  }
  return messages
    .filter(({ role }) => role === "assistant")
    .map(({ id, metadata, parts }) => ({ key: id, question: questions.get(id), about: metadata, parts }));
}

export function partKey(part: Part): string {
  return `${part.type}:${"id" in part ? part.id : ""}`;
}

/** The part that is shown, where the new one says the same, so that its chart is not drawn again. */
function reused(parts: Part[], part: Part): Part {
  const shown = parts.find((other) => partKey(other) === partKey(part));
  return shown && JSON.stringify(shown) === JSON.stringify(part) ? shown : part;
}

/** A turn is sent again from its start, so parts are replaced where they stand and no card leaves the page meanwhile. */
export function withPart(parts: Part[], part: Part): Part[] {
  const index = parts.findIndex((shown) => partKey(shown) === partKey(part));
  return index < 0 ? [...parts, part] : parts.with(index, reused(parts, part));
}

/** The parts of a whole reply, with those that are shown already in their places. */
export function replacedBy(parts: Part[], sent: Part[]): Part[] {
  const keys = new Set(sent.map(partKey));
  return sent.reduce(withPart, parts).filter((part) => keys.has(partKey(part)));
}

export function partsOf<Kind extends keyof ChatParts>({ parts }: Turn, kind: Kind): ChatParts[Kind][] {
  return parts.flatMap((part) =>
    part.type === `data-${kind}` && "data" in part ? [part.data as ChatParts[Kind]] : [],
  );
}
