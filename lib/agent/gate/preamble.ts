import type { StoredDataset } from "@/lib/datasets/dataset";
import { FIND_COLUMNS } from "../model/own-tools";
import { bytesOf, NARROW_COLUMNS } from "./budget";
import { bytesOfNames, columnCount, schemaText } from "./schema-text";
import { builtInTools, type OfferedTool, offer } from "./tools";

/** What a provider wraps each tool in. */
const TOOL_WRAPPER_BYTES = 36;
const LEAST_SCHEMA_BYTES = 800;
/** Given up in this order for very long column names. `query` and `run_sql` can do much of their work. */
const DISPENSABLE = ["highlights", "key_drivers", "outliers", "profile", "compare_groups", "report", "correlate"];

/** The tools and the schema, with their size together. */
export type Preamble = { tools: OfferedTool[]; schema: string; bytes: number; whole: boolean };

// A dataset is never changed in place, and choosing the tools for a wide one is slow.
const untrimmed = new WeakMap<StoredDataset, Preamble>();

function bytesOfTools(tools: OfferedTool[]): number {
  return bytesOf(tools) + tools.length * TOOL_WRAPPER_BYTES;
}

function withSchema(tools: OfferedTool[], schema: string, whole: boolean): Preamble {
  return { tools, schema, bytes: bytesOfTools(tools) + bytesOf(schema), whole };
}

/** As many of the tools as leave room for the names. None goes in vain, nor does the one that the user chose. */
function thinned(tools: OfferedTool[], room: number, chosen?: string): OfferedTool[] {
  for (let count = 0; count <= DISPENSABLE.length; count++) {
    const kept = tools.filter(({ name }) => name === chosen || !DISPENSABLE.slice(0, count).includes(name));
    if (bytesOfTools(kept) <= room) return kept;
  }
  return tools;
}

/** Where `room` is too small for all, the schema keeps what is nearest to `topic`, and the model can look up the rest. */
export function preamble(dataset: StoredDataset, topic: string, room: number, chosen?: string): Preamble {
  const all = untrimmed.get(dataset) ?? withSchema(builtInTools(dataset), schemaText(dataset), true);
  untrimmed.set(dataset, all);
  if (all.bytes <= room) return all;

  const names = columnCount(dataset) <= NARROW_COLUMNS ? bytesOfNames(dataset) : 0;
  // Where the names are the whole schema, there is nothing to look up.
  const withFinder = names >= bytesOf(all.schema) ? all.tools : [...all.tools, offer(FIND_COLUMNS)];
  const tools = names > 0 ? thinned(withFinder, room - names, chosen) : withFinder;
  const left = Math.max(LEAST_SCHEMA_BYTES, names, room - bytesOfTools(tools));
  return withSchema(tools, schemaText(dataset, { topic, room: left }), false);
}
