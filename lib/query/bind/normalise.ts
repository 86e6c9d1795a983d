import { badInput } from "@/lib/base/errors";
import { asBoxPlot } from "@/lib/plan/edits";
import type { Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { named } from "./names";

const USUAL_BINS = 15;

/** Spells out a plan's shorthand, and refuses parts that contradict each other. */
export function normalisePlan(asked: Plan): Plan {
  // Whatever holds for a ranking that is cut holds for one place of it.
  const plan = { ...((asked.chart?.kind === "box" && asBoxPlot(asked)) || asked), limit: asked.nth ?? asked.limit };
  if (plan.select?.includes("*")) plan.select = undefined;
  const [first] = plan.select ?? [];
  if (plan.chart?.kind === "histogram" && first && !plan.groupBy?.length && !plan.measures?.length) {
    plan.groupBy = [{ column: first, bins: USUAL_BINS }];
    plan.select = undefined;
  }
  const aggregates = plan.groupBy?.length || plan.having?.length || plan.test || plan.pivot;
  if (aggregates && !plan.measures?.length) plan.measures = [{ fn: "count" }];
  if (plan.measures?.length) {
    const shown = [...(plan.groupBy ?? []), ...plan.measures].flatMap((part) =>
      [part.column ?? [], ("as" in part && part.as) || []].flat(),
    );
    const extra = plan.select?.find((name) => named(shown, name, String).length === 0);
    if (extra) throw badInput(msg("select-with-measures", { column: extra }));
    plan.select = undefined;
    plan.distinct = undefined;
  }
  if (plan.limitPer && !plan.limit) throw badInput(msg("measure-needs", { fn: "limitPer", argument: "limit" }));
  if (plan.pivot && (plan.test || plan.nth))
    throw badInput(msg("op-takes-no-such", { op: "pivot", argument: plan.test ? "test" : "nth" }));
  return plan;
}
