import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { unique } from "@/lib/base/lists";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { toolsFor } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { ASK_USER, BOARD, REPORT } from "../model/own-tools";

export type OutsideTarget = { serverId: string; server: string; tool: string };
export type OfferedTool = { name: string; description: string; schema: JSONSchema7; outside?: OutsideTarget };
type Described = Pick<Tool, "name" | "description" | "input">;

/** Spelled out once, at the top of `query`; the instructions point there. */
const SPELLED_OUT_ONCE = ["filters", "measure", "measures", "calculated", "chart"];
/** A step has the fields of a plan, and the guide has those of a statement's columns and of cleaning. */
const NEVER_SPELLED_OUT = ["steps", "columns", "clean"];

function typeOf({ type, anyOf = [] }: JSONSchema7): JSONSchema7["type"] {
  const all = [type ?? [], ...anyOf.map((option) => typeOf(option as JSONSchema7) ?? [])].flat();
  const types = unique(all).filter((name) => name !== "null");
  return types.length > 1 ? types : types[0];
}

/** An object must say that it is open, or a server that holds the model to the schema allows only `{}`. */
function outline({ type, items, enum: choices }: JSONSchema7): JSONSchema7 {
  const additionalProperties = [type].flat().includes("object") || undefined;
  return { type, enum: choices, items: items && outline(items as JSONSchema7), additionalProperties };
}

/** Only types, names and enums: other keywords cost bytes, and some servers drop or refuse them. */
function compact(node: JSONSchema7, leftOut: string[], spellOut = false): JSONSchema7 {
  const { description, required, properties, items } = node;
  // A filter's `key` says that its value was clicked.
  const isUseless = (name: string): boolean => leftOut.includes(name) || (name === "key" && "op" in (properties ?? {}));
  const kept = Object.entries(properties ?? {}).filter(([name]) => !isUseless(name));
  const fields = kept.map(([name, field]) => {
    const schema = compact(field as JSONSchema7, leftOut);
    return [
      name,
      NEVER_SPELLED_OUT.includes(name) || (SPELLED_OUT_ONCE.includes(name) && !spellOut) ? outline(schema) : schema,
    ];
  });
  return {
    type: typeOf(node),
    description,
    enum: node.enum,
    items: items && compact(items as JSONSchema7, leftOut),
    properties: properties && Object.fromEntries(fields),
    required,
    additionalProperties: (node.type === "object" && !properties) || undefined,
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

/** Arguments that the model has no use for. Some are only set by clicking, or by editing SQL. */
function uselessOn({ meanings }: StoredDataset): string[] {
  return ["narrows", "among", "editOf", meanings.defaultFilters.length === 0 ? "allRows" : []].flat();
}

/** The tools that fit the dataset, `query` first, and those made for such data before the general ones. */
export function builtInTools(dataset: StoredDataset): OfferedTool[] {
  const tools = toolsFor(schemaOf(dataset));
  const always = tools.filter(({ fits }) => !fits);
  const leftOut = uselessOn(dataset);
  // A plan's `table` may name a step.
  const alone = dataset.tables.length === 1 ? [...leftOut, "table"] : leftOut;
  return [...always.slice(0, 1), ASK_USER, ...tools.filter(({ fits }) => fits), BOARD, REPORT, ...always.slice(1)].map(
    // An analysis chooses its own chart, and only the SQL editor asks a statement for totals.
    (tool) =>
      offer(
        tool,
        tool.name === "query"
          ? leftOut
          : [...alone, ...("asking" in tool ? ["chart"] : tool.name === "run_sql" ? ["totals"] : [])],
      ),
  );
}

/** What a small prompt spells out of `query`. The guide's topics have the rest. */
const ESSENTIAL = ["filters", "groupBy", "measures", "sort", "having"];

/** The tool with its other objects left open. A chart keeps its kinds. */
export function inBrief(tool: OfferedTool): OfferedTool {
  const fields = Object.entries(tool.schema.properties ?? {}) as [string, JSONSchema7][];
  const brief = fields.map(([name, field]) => {
    const kind = field.properties?.kind;
    return [name, ESSENTIAL.includes(name) ? field : { ...outline(field), properties: kind && { kind } }];
  });
  return { ...tool, schema: { ...tool.schema, properties: Object.fromEntries(brief) } };
}
