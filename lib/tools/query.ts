import { answerPlan } from "@/lib/answer/answer-plan";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { type Plan, planSchema } from "@/lib/plan/plan";
import { bindSteps } from "@/lib/query/steps";
import { reviewed } from "./cleaning/review";
import { bindStatement } from "./sql/bind-statement";
import { defineTool, type Run } from "./tool";

export async function preparePlan(plan: Plan, schema: DatasetSchema): Promise<Run> {
  const bound = await bindSteps(schema, plan, bindStatement);
  return (context) => answerPlan(bound, context);
}

export const queryTool = defineTool({
  name: "query",
  description: "Filter, group, aggregate, rank or list rows. The first choice for most questions.",
  input: planSchema,
  async prepare(plan, schema) {
    const run = await preparePlan(plan, schema);
    return async (context) => {
      const agreed = await reviewed(plan, schema, context);
      return (agreed === plan ? run : await preparePlan(agreed, schema))(context);
    };
  },
});
