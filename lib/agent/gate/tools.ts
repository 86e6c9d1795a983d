import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { unique } from "@/lib/base/lists";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { toolsFor } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { ASK_USER, REPORT } from "../model/own-tools";

export type OutsideTarget = { serverId: string; server: string; tool: string };
export type OfferedTool = { name: string; description: string; schema: JSONSchema7; outside?: OutsideTarget };
type Described = Pick<Tool, "name" | "description" | "input">;

/** Spelled out once, at the top of `query`; the instructions point there. */
const SPELLED_OUT_ONCE = ["filters", "measure", "measures", "calculated", "chart"];
/** A step has the fields of a plan, so it is never spelled out. */
const NEVER_SPELLED_OUT = "steps";

function typeOf({ type, anyOf = [] }: JSONSchema7): JSONSchema7["type"] {
  const all = [type ?? [], ...anyOf.map((option) => typeOf(option as JSONSchema7) ?? [])].flat();
  const types = unique(all).filter((name) => name !== "null");
  return types.length > 1 ? types : types[0];
}

/** An object must say that it is open, or a server that holds the model to the schema allows only `{}`. */
function outline({ type, items }: JSONSchema7): JSONSchema7 {
  const additionalProperties = [type].flat().includes("object") || undefined;
  return { type, items: items && outline(items as JSONSchema7), additionalProperties };
}

/** Only types, names and enums: other keywords cost bytes, and some servers drop or refuse them. */
function compact(node: JSONSchema7, leftOut: string[], spellOut = false): JSONSchema7 {
  const { description, required, properties, items } = node;
  const kept = Object.entries(properties ?? {}).filter(([name]) => !leftOut.includes(name));
  const fields = kept.map(([name, field]) => {
    const schema = compact(field as JSONSchema7, leftOut);
    return [
      name,
      name === NEVER_SPELLED_OUT || (SPELLED_OUT_ONCE.includes(name) && !spellOut) ? outline(schema) : schema,
    ];
  });
  return {
    type: typeOf(node),
    description,
    enum: node.enum,
    items: items && compact(items as JSONSchema7, leftOut),
    properties: properties && Object.fromEntries(fields),
    required,
  };
}

const fullSchemas = new WeakMap<z.ZodType, JSONSchema7>();

export function fullSchema({ input }: Pick<Tool, "input">): JSONSchema7 {
  const schema =
    fullSchemas.get(input) ?? (z.toJSONSchema(input, { io: "input", unrepresentable: "any" }) as JSONSchema7);
  fullSchemas.set(input, schema);
  return schema;
}

export function offer(tool: Described, leftOut: string[] = []): OfferedTool {
  const { name, description } = tool;
  return { name, description, schema: compact(fullSchema(tool), leftOut, name === "query") };
}

/** Arguments that the model has no use for. A filter's `key` says that its value was clicked. */
function uselessOn({ tables, meanings }: StoredDataset): string[] {
  return [
    "key",
    "among",
    tables.length === 1 ? "table" : [],
    meanings.defaultFilters.length === 0 ? "allRows" : [],
  ].flat();
}

/** The tools that fit the dataset, after those that are always there, for providers' caches. */
export function builtInTools(dataset: StoredDataset): OfferedTool[] {
  const tools = toolsFor(schemaOf(dataset));
  const always = tools.filter(({ fits }) => !fits);
  const leftOut = uselessOn(dataset);
  return [...always, ASK_USER, REPORT, ...tools.filter(({ fits }) => fits)].map((tool) => offer(tool, leftOut));
}
