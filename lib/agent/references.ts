import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { quoteName, quoteText } from "@/lib/sql/quote";
import type { ToolCall } from "@/lib/tools/tool";
import { type EventOf, eventsOf, resultIdOf, type Turn } from "./chats/events";

// The model points at what it can't see: `r3` is a result, `{{r3.2}}` the second value in the call behind it, and
// `{{r3e.2}}` that in the user's edit of the call.

const REF = /^r\d+$/;
export const CODE_KEYS = ["sql", "formula", "left", "right"];
export const PLACEHOLDER = /\{\{(r\d+)(e?)\.(\d+)\}\}/;

/** Rebuilds JSON with each scalar changed. `key` is the nearest property that holds it. */
export function mapLeaves(json: unknown, change: (leaf: unknown, key: string) => unknown, key = ""): unknown {
  if (Array.isArray(json)) return json.map((item) => mapLeaves(item, change, key));
  if (typeof json !== "object" || json === null) return json === undefined ? json : change(json, key);
  return Object.fromEntries(Object.entries(json).map(([name, value]) => [name, mapLeaves(value, change, name)]));
}

function leavesOf(json: unknown): { leaf: unknown; key: string }[] {
  const leaves: { leaf: unknown; key: string }[] = [];
  mapLeaves(json, (leaf, key) => leaves.push({ leaf, key }));
  return leaves;
}

function isRef(leaf: unknown, key: string): leaf is string {
  return key === "result" && typeof leaf === "string" && REF.test(leaf);
}

export function nextRef(turns: Turn[]): string {
  return `r${eventsOf(turns, "call").reduce((most, { ref }) => Math.max(most, Number(ref.slice(1))), 0) + 1}`;
}

export function hasPlaceholder({ args }: ToolCall): boolean {
  return PLACEHOLDER.test(JSON.stringify(args));
}

function callNamed(turns: Turn[], ref: string): EventOf<"call"> {
  const calls = eventsOf(turns, "call");
  const event = calls.find((call) => call.ref === ref);
  if (!event) throw badInput(msg("unknown-result-name", { ref, last: calls.at(-1)?.ref }));
  return event;
}

/** The calls whose results this one needs. Whether they gave any has no part in it. */
export function dependencies(turns: Turn[], { args }: ToolCall): EventOf<"call">[] {
  return leavesOf(args).flatMap(({ leaf, key }) => (isRef(leaf, key) ? [callNamed(turns, leaf)] : []));
}

function leafBehind(turns: Turn[], placeholder: string): { leaf: unknown; key: string } {
  const [, ref = "", edited, place] = placeholder.match(PLACEHOLDER) ?? [];
  const event = callNamed(turns, ref);
  const found = leavesOf((edited ? event.edit : event)?.call.args)[Number(place) - 1];
  if (!found) throw badInput(msg("unknown-placeholder", { placeholder }));
  return found;
}

/** In SQL or a formula, a value stays a value and a name a name; a hidden statement or formula goes in brackets. */
function asCode({ leaf, key }: { leaf: unknown; key: string }, quote: string): string {
  if (typeof leaf !== "string") return String(leaf);
  if (quote === '"') return quoteName(leaf);
  return !quote && CODE_KEYS.includes(key) ? `(\n${leaf.replace(/;\s*$/, "")}\n)` : quoteText(leaf);
}

function fillText(turns: Turn[], text: string, key: string): unknown {
  if (text.match(PLACEHOLDER)?.[0] === text) return leafBehind(turns, text).leaf;
  if (!CODE_KEYS.includes(key))
    return text.replace(new RegExp(PLACEHOLDER, "g"), (placeholder) => String(leafBehind(turns, placeholder).leaf));
  return text.replace(new RegExp(`(['"]?)${PLACEHOLDER.source}\\1`, "g"), (placeholder, quote) =>
    asCode(leafBehind(turns, placeholder), quote),
  );
}

/** The names that cleaning steps give to columns, wherever they are in a call. */
function cleanedNames(json: unknown, inClean = false): unknown[] {
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).flatMap(([key, inner]) =>
    inClean && key === "as" ? leavesOf(inner).map(({ leaf }) => leaf) : cleanedNames(inner, inClean || key === "clean"),
  );
}

/** A kept column's name is schema, which the model reads, so it can't be made of a value that the model may not see. */
function checkCleanedNames(turns: Turn[], args: unknown): void {
  const given = eventsOf(turns, "call").flatMap(({ call, edit }) => cleanedNames([call.args, edit?.call.args]));
  for (const name of cleanedNames(args).map(String))
    if (PLACEHOLDER.test(name) && !given.includes(fillText(turns, name, "as")))
      throw badInput(msg("clean-name-hidden"));
}

/** The call with the values and stored ids that it points at. This depends on cells, so it belongs to the run stage. */
export function resolveCall(turns: Turn[], { tool, args }: ToolCall): ToolCall {
  const resolve = (leaf: unknown, key: string): unknown => {
    if (!isRef(leaf, key)) return typeof leaf === "string" ? fillText(turns, leaf, key) : leaf;
    const id = resultIdOf(callNamed(turns, leaf));
    if (!id) throw badInput(msg("earlier-call-has-no-result", { ref: leaf }));
    return id;
  };
  checkCleanedNames(turns, args);
  return { tool, args: mapLeaves(args, resolve) };
}
