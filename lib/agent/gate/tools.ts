import type { JSONSchema7 } from "ai";
import { z } from "zod";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import { toolsFor } from "@/lib/tools/registry";
import type { Tool } from "@/lib/tools/tool";
import { ASK_USER, REPORT } from "../model/own-tools";

export type OutsideTarget = { serverId: string; server: string; tool: string };
export type OfferedTool = { name: string; description: string; schema: JSONSchema7; outside?: OutsideTarget };
type Described = Pick<Tool, "name" | "description" | "input">;

/** Spelled out once, at the top of `query`; the instructions say that they are the same elsewhere. */
const SPELLED_OUT_ONCE = ["filters", "measure", "measures", "calculated"];

/** Only types, names and enums: other keywords cost bytes, and some servers drop or refuse them. */
function compact(node: JSONSchema7, spellOut: boolean): JSONSchema7 {
  const { description, required, properties, items, anyOf } = node;
  const alternatives = anyOf?.flatMap((option) => (option as JSONSchema7).type ?? []);
  const fields = Object.entries(properties ?? {}).map(([name, field]) => {
    const schema = compact(field as JSONSchema7, false);
    return [name, SPELLED_OUT_ONCE.includes(name) && !spellOut ? outline(schema) : schema];
  });
  return {
    type: node.type ?? (alternatives && [...new Set(alternatives)]),
    description,
    enum: node.enum,
    items: items && compact(items as JSONSchema7, false),
    properties: properties && Object.fromEntries(fields),
    required,
  };
}

function outline({ type, items }: JSONSchema7): JSONSchema7 {
  return { type, items: items && outline(items as JSONSchema7) };
}

export function fullSchema({ input }: Pick<Tool, "input">): JSONSchema7 {
  return z.toJSONSchema(input, { io: "input", unrepresentable: "any" }) as JSONSchema7;
}

const offers = new WeakMap<Described, OfferedTool>();

export function offer(tool: Described): OfferedTool {
  const { name, description } = tool;
  const offered = offers.get(tool) ?? { name, description, schema: compact(fullSchema(tool), name === "query") };
  offers.set(tool, offered);
  return offered;
}

/** The tools that fit the dataset, after those that are always there, for providers' caches. */
export function builtInTools(dataset: StoredDataset): OfferedTool[] {
  const tools = toolsFor(schemaOf(dataset));
  const always = tools.filter(({ fits }) => !fits);
  return [...always, ASK_USER, REPORT, ...tools.filter(({ fits }) => fits)].map(offer);
}
