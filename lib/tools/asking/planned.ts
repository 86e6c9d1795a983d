import { uniqueByContent } from "@/lib/base/lists";
import type { Span } from "@/lib/present/chat-view";
import type { Choice } from "@/lib/present/choice";
import { type Message, msg } from "@/lib/present/messages";
import type { ToolCall } from "../tool";

/** The user may define the `unknown` words, or pick from the `offer`. */
export type Refusal = { kind: "refusal"; message: Message; unknown: Span[]; offer?: Choice; about: Span[] };
/** `about` are the words that stopped the reading. */
export type Unplanned = Refusal | { kind: "choice"; choice: Choice; about: Span[] };
/** What a question comes to without a model. */
export type Planned = { kind: "calls"; calls: ToolCall[]; notes: Message[] } | Unplanned;

export const MOST_OPTIONS = 4;

export const refusal = (message: Message): Refusal => ({ kind: "refusal", message, unknown: [], about: [] });

/** The choice to make where a question fits several tables alike. */
export function whichTable(outcomes: { table: string; planned: Planned }[]): Planned | undefined {
  const options = outcomes.flatMap(({ table, planned }) =>
    planned.kind === "calls" ? { label: msg("planner-option", { column: table }), calls: planned.calls } : [],
  );
  if (uniqueByContent(options.map(({ calls }) => calls)).length < 2) return undefined;
  return { kind: "choice", choice: { prompt: msg("planner-which-table"), options }, about: [] };
}

/** Calls that read alike, but go by different dates, each name theirs. */
export function toldApart<T extends { label: Message; call: ToolCall; time?: string }>(options: T[]): T[] {
  const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
  return options.map((one) => {
    const { label, call, time } = one;
    const isTwin = (other: T): boolean => other.time !== time && same(other.label, label) && !same(other.call, call);
    return time && options.some(isTwin) ? { ...one, label: msg("planner-by-date", { of: label, time }) } : one;
  });
}
