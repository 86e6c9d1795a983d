import type { z } from "zod";
import { parseInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Filter, Plan } from "@/lib/plan/plan";
import type { Bilingual } from "@/lib/present/locale";
import type { RunContext } from "@/lib/query/context";
import type { Computed } from "@/lib/results/result";
import type { Contribution, Subject } from "./review";
import { tidyArguments } from "./tidy-arguments";

export type ToolCall = { tool: string; args: unknown };

/**
 * An argument as a chip. `values` and `value` are those of the column that the argument `of` names. A column is of the
 * table that the argument `in` names, or else of the call's `table`. A `choice` is one of its `options`.
 */
export type Argument = { name: string; label: Bilingual; optional?: boolean; in?: string } & (
  | { type: "column" | "numberColumn" | "timeColumn" | "columns" | "measure" | "period" | "grain" | "count" }
  | { type: "table" | "number" | "numbers" | "percent" | "day" | "groups" }
  | { type: "values" | "value"; of: string }
  | { type: "choice"; options: Record<string, Bilingual> }
);

export type Run = (context: RunContext) => Promise<Computed>;

/**
 * A call has two stages, and the privacy of the model's loop rests on keeping them apart. `prepare` knows the schema
 * alone, so the model may hear of its errors. The `Run` that it returns reads cells, so its outcome is the user's alone.
 */
export type Tool<Args = unknown> = {
  name: string;
  /** For the model. Every byte counts against a small context. */
  description: string;
  /** For a model with room for it: definitions, what it returns, an example. */
  guide?: string;
  input: z.ZodType<Args>;
  /** Its chips, besides those for `filters`. */
  arguments?: Argument[];
  /** Whether to offer the tool on a dataset; always, if absent. */
  fits?(schema: DatasetSchema): boolean;
  /** The tiles that it adds to a review of this subject. */
  review?(subject: Subject, schema: DatasetSchema): Contribution[];
  /** The rows behind the figure with these keys, where tracing its plan would miss some. */
  rowsBehind?(plan: Plan, settled: Record<string, unknown>, keys: Filter[]): Plan | undefined;
  prepare(args: Args, schema: DatasetSchema): Run | Promise<Run>;
};

/** A tool of any input, as the registry holds it. `parse` mends and checks what `prepare` is then given. */
export type AnyTool = Tool & { parse(args: unknown): unknown };

export function defineTool<Args>(tool: Tool<Args>): AnyTool {
  return { ...tool, parse: (args) => parseInput(tool.input, tidyArguments(args)) };
}
