import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import type { RunContext } from "@/lib/query/context";
import type { Computed } from "@/lib/results/result";
import type { Asking } from "../asking/asking";
import { preparePlan } from "../query";
import { type AnyTool, defineTool, type Tool } from "../tool";

/**
 * An analysis turns a few arguments into steps. It writes no SQL, so drill-down, board filters and every engine come
 * with the plan. `settle` and `plan` know the schema alone, so a model may hear of their errors.
 */
export type Analysis<Args, Settled extends Record<string, unknown>> = Omit<Tool<Args>, "prepare"> & {
  /** Fills in what the call left out. The outcome is shown as chips, and is itself a valid call. */
  settle(args: Args, schema: DatasetSchema): Settled;
  plan(settled: Settled, schema: DatasetSchema): Plan;
  /** Its own sentence, headings, notes and chart, in place of those of the plan. */
  present(computed: Computed, settled: Settled, context: RunContext): Partial<Computed> | Promise<Partial<Computed>>;
  asking: Omit<Asking, "tool">;
};

export type AnalysisTool = AnyTool & { asking: Asking };

export function defineAnalysis<Args, Settled extends Record<string, unknown>>(
  analysis: Analysis<Args, Settled>,
): AnalysisTool {
  const { settle, plan, present, asking, ...tool } = analysis;
  const prepare: Tool<Args>["prepare"] = async (args, schema) => {
    const settled = settle(args, schema);
    const run = await preparePlan(plan(settled, schema), schema);
    return async (context) => {
      const computed = await run(context);
      return { ...computed, settled, ...(await present(computed, settled, context)) };
    };
  };
  return { ...defineTool({ ...tool, prepare }), asking: { ...asking, tool: tool.name } };
}
