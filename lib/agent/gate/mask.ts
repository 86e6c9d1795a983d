import type { JSONSchema7 } from "ai";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { TIME_GRAINS } from "@/lib/plan/periods";
import { findTool } from "@/lib/tools/registry";
import type { Tool, ToolCall } from "@/lib/tools/tool";
import { eventsOf, resultIdOf, type Turn } from "../chats/events";
import { mapLeaves, PLACEHOLDER } from "../references";
import { fullSchema } from "./tools";

const NAME_KEYS = "table column otherColumn select per limitPer pivot color facet x y by time control".split(" ");
const COUNT_KEYS = ["limit", "top", "or", "measure", "otherMeasure", "bins", "window", "p", "periods"];
const FLAG_KEYS = ["desc", "distinct", "stacked", "horizontal", "allRows"];
const MOST_PLAIN_COUNT = 100;
const GRAIN = `(${TIME_GRAINS.join("|")})`;
const SYMBOLIC_PERIOD = new RegExp(`^((latest|previous)_${GRAIN}|last_\\d{1,3}_${GRAIN}s?|${GRAIN}_to_date)$`);

/** Each property of a tool's input, at any depth, with the words of its enum. */
type Grammar = Map<string, unknown[]>;
const grammars = new WeakMap<Tool, Grammar>();

function collect({ properties = {}, items, anyOf = [] }: JSONSchema7, grammar: Grammar): Grammar {
  for (const [key, field] of Object.entries(properties) as [string, JSONSchema7][]) {
    grammar.set(key, [...(grammar.get(key) ?? []), ...(field.enum ?? [])]);
    collect(field, grammar);
  }
  for (const inner of [items ?? [], anyOf].flat()) collect(inner as JSONSchema7, grammar);
  return grammar;
}

function grammarOf(tool: Tool): Grammar {
  const grammar = grammars.get(tool) ?? collect(fullSchema(tool), new Map());
  grammars.set(tool, grammar);
  return grammar;
}

function withKnownKeys(json: unknown, grammar: Grammar): unknown {
  if (Array.isArray(json)) return json.map((item) => withKnownKeys(item, grammar));
  if (typeof json !== "object" || json === null) return json;
  const known = Object.entries(json).filter(([key]) => grammar.has(key));
  return Object.fromEntries(known.map(([key, value]) => [key, withKnownKeys(value, grammar)]));
}

/** `name` is the call's name in placeholders: `r3`, or `r3e` for an edit. */
export type Mask = (call: ToolCall, name: string) => ToolCall;

/** For calls that the model did not write blind: keeps their shape and the schema's names, and hides all else. */
export function masker({ tables, meanings }: StoredDataset, turns: Turn[]): Mask {
  const named = [...tables, ...tables.flatMap(({ columns }) => columns), ...meanings.metrics];
  const names = new Set<unknown>(named.map(({ name }) => name));
  const refs = new Map<unknown, string>(eventsOf(turns, "call").map((event) => [resultIdOf(event), event.ref]));
  const knownRefs = new Set<unknown>(eventsOf(turns, "call").map(({ ref }) => ref));

  const isPlain = (leaf: unknown, key: string): boolean => {
    if (typeof leaf === "boolean") return FLAG_KEYS.includes(key);
    if (typeof leaf === "number") return COUNT_KEYS.includes(key) && leaf <= MOST_PLAIN_COUNT;
    if (key === "result") return knownRefs.has(leaf);
    if (NAME_KEYS.includes(key)) return names.has(leaf);
    return SYMBOLIC_PERIOD.test(String(leaf)) || String(leaf).match(PLACEHOLDER)?.[0] === leaf;
  };

  return ({ tool, args }, name) => {
    const grammar = grammarOf(findTool(tool));
    let place = 0;
    const masked = mapLeaves(args, (leaf, key) => {
      place++;
      if (grammar.get(key)?.includes(leaf) || isPlain(leaf, key)) return leaf;
      return (key === "result" && refs.get(leaf)) || `{{${name}.${place}}}`;
    });
    return { tool, args: withKnownKeys(masked, grammar) };
  };
}
