import type { z } from "zod";
import { parseInput } from "@/lib/base/errors";
import type { DatasetSchema, StoredDataset } from "@/lib/datasets/dataset";
import type { Engine } from "@/lib/engines/engine";
import type { Computed, StoredResult } from "@/lib/results/result";
import { tidyArguments } from "./tidy-arguments";

export type ToolCall = { tool: string; args: unknown };

export type RunContext = {
  dataset: StoredDataset;
  engine: Engine;
  /** The user who waits for this, and whose share of the SQL sandbox it takes. */
  askerId: string;
  signal?: AbortSignal;
  earlierResult(id: string): Promise<StoredResult>;
};
export type Run = (context: RunContext) => Promise<Computed>;

/**
 * A call has two stages, and the privacy of the model's loop rests on keeping them apart. `prepare` knows the schema
 * alone, so the model may hear of its errors. The `Run` that it returns reads cells, so its outcome is the user's alone.
 */
export type Tool<Args = unknown> = {
  name: string;
  /** For the model. Every byte counts against a small context. */
  description: string;
  input: z.ZodType<Args>;
  /** Whether to offer the tool on a dataset; always, if absent. */
  fits?(schema: DatasetSchema): boolean;
  prepare(args: Args, schema: DatasetSchema): Run | Promise<Run>;
};

/** Adds the check of the arguments, so that tools of any input fit one registry. */
export function defineTool<Args>(tool: Tool<Args>): Tool {
  return { ...tool, prepare: (args, schema) => tool.prepare(parseInput(tool.input, tidyArguments(args)), schema) };
}
