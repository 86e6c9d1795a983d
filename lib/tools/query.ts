import type { DatasetSchema } from "@/lib/datasets/dataset";
import { type Plan, planSchema } from "@/lib/plan/plan";
import { bindPlan } from "@/lib/query/bind-plan";
import { computePlan } from "@/lib/query/compute-plan";
import { defineTool, type Run } from "./tool";

export function preparePlan(plan: Plan, schema: DatasetSchema): Run {
  const bound = bindPlan(schema, plan);
  return (context) => computePlan(bound, context);
}

export const queryTool = defineTool({
  name: "query",
  description: "Filter, group, aggregate, rank or list rows. The first choice for most questions.",
  input: planSchema,
  prepare: preparePlan,
});
