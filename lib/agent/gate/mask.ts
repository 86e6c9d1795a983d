import type { JSONSchema7 } from "ai";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { namesIn } from "@/lib/plan/formula";
import { TIME_GRAINS } from "@/lib/plan/periods";
import { FORMULA_FUNCTIONS } from "@/lib/query/bind/formula-functions";
import { findTool } from "@/lib/tools/registry";
import type { Tool, ToolCall } from "@/lib/tools/tool";
import { eventsOf, resultIdOf, type Turn } from "../chats/events";
import { mapLeaves, PLACEHOLDER } from "../references";
import { fullSchema } from "./tools";

const NAME_KEYS = "table column otherColumn select per limitPer pivot color facet x y by time control left right".split(
  " ",
);
/** Names that a call gives to its own steps and columns. They may be made of cells. */
const NAMING_KEYS = ["name", "as"];
const NAME_ARGUMENTS = ["table", "column", "numberColumn", "timeColumn", "columns"];
const COUNT_KEYS = ["limit", "nth", "top", "or", "measure", "otherMeasure", "bins", "window", "p", "periods"];
const FLAG_KEYS = ["desc", "distinct", "stacked", "horizontal", "allRows", "totals", "history", "grouped", "narrows"];
const FORMULA_WORDS =
  /^(case|when|then|else|end|and|or|not|is|null|distinct|filter|where|over|partition|order|by|desc)$/;
/** Even as placeholders, a merge's spellings would tell how many a name has. */
const UNTOLD_KEYS = ["editOf", "spellings", "apart"];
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
  // How many columns a statement has can be a figure, as in a pivot.
  const isKept = (key: string): boolean => !UNTOLD_KEYS.includes(key) && !(key === "columns" && "sql" in json);
  const known = Object.entries(json).filter(([key]) => grammar.has(key) && isKept(key));
  return Object.fromEntries(known.map(([key, value]) => [key, withKnownKeys(value, grammar)]));
}

/** Whether a formula is made of the schema's names, functions and signs alone, with no value written in it. */
function holdsOnlyNames(formula: string, names: Set<unknown>): boolean {
  const used = namesIn(formula, (text) => names.has(text));
  const rest = used.reduceRight((text, { at, end }) => `${text.slice(0, at)} ${text.slice(end)}`, formula);
  const isPlain = (word: string): boolean => FORMULA_FUNCTIONS.includes(word) || FORMULA_WORDS.test(word);
  return (
    used.every(({ name }) => names.has(name)) && (rest.toLowerCase().match(/[^\s()*+,/<=>!|-]+/g) ?? []).every(isPlain)
  );
}

/** `name` is the call's name in placeholders: `r3`, or `r3e` for an edit. */
export type Mask = (call: ToolCall, name: string) => ToolCall;

/** For calls that the model did not write blind: keeps their shape and the schema's names, and hides all else. */
export function masker({ tables, meanings }: StoredDataset, turns: Turn[]): Mask {
  const named = [...tables, ...tables.flatMap(({ columns }) => columns), ...meanings.metrics];
  const paths = tables.flatMap((table) => table.columns.map(({ name }) => `${table.name}.${name}`));
  const names = new Set<unknown>([...named.map(({ name }) => name), ...paths]);
  const refs = new Map<unknown, string>(eventsOf(turns, "call").map((event) => [resultIdOf(event), event.ref]));
  const knownRefs = new Set<unknown>(eventsOf(turns, "call").map(({ ref }) => ref));

  const isPlain = (leaf: unknown, key: string, nameKeys: string[]): boolean => {
    if (typeof leaf === "boolean") return FLAG_KEYS.includes(key);
    if (typeof leaf === "number") return COUNT_KEYS.includes(key) && leaf <= MOST_PLAIN_COUNT;
    if (key === "result") return knownRefs.has(leaf);
    if (nameKeys.includes(key)) return names.has(leaf);
    if (key === "formula") return holdsOnlyNames(String(leaf), names);
    return SYMBOLIC_PERIOD.test(String(leaf)) || String(leaf).match(PLACEHOLDER)?.[0] === leaf;
  };

  return ({ tool, args }, name) => {
    const found = findTool(tool);
    const grammar = grammarOf(found);
    const own = (found.arguments ?? []).filter(({ type }) => NAME_ARGUMENTS.includes(type));
    const nameKeys = [...NAME_KEYS, ...NAMING_KEYS, ...own.map((argument) => argument.name)];
    // A hidden name has one placeholder throughout, so that the model can follow the steps.
    const hiddenNames = new Map<unknown, string>();
    let place = 0;
    const masked = mapLeaves(args, (leaf, key) => {
      place++;
      if (grammar.get(key)?.includes(leaf) || isPlain(leaf, key, nameKeys)) return leaf;
      const placeholder = `{{${name}.${place}}}`;
      if (!nameKeys.includes(key)) return (key === "result" && refs.get(leaf)) || placeholder;
      if (!hiddenNames.has(leaf)) hiddenNames.set(leaf, placeholder);
      return hiddenNames.get(leaf);
    });
    return { tool, args: withKnownKeys(masked, grammar) };
  };
}
