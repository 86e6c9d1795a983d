import { appError, needsChoice } from "@/lib/base/errors";
import { FORECAST, namesYardstick } from "@/lib/datasets/scenarios";
import { inFormula } from "@/lib/plan/formula";
import type { Filter } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { Yardstick } from "@/lib/present/messages/business/targets";
import { quoteText } from "@/lib/sql/quote";
import type { AnalysisContext } from "../analysis";
import { formula } from "../breakdown";
import {
  type Comparison,
  isBudget,
  labelsFor,
  namesActual,
  namesGoal,
  type Sides,
  type TargetArgs,
  TOOL,
} from "./sides";

// One long table, in which a column says whether a row is an actual or a budget. Which value is which lies in the
// cells, so it is only found once the call runs.

const MOST_OFFERED = 8;

export const yardstickOf = (settled: Sides & TargetArgs): Yardstick =>
  !isBudget(settled) && FORECAST.test(settled.targetIs ?? settled.target) ? "forecast" : isBudget(settled);

/** The rows of one side, where the two share their columns. */
export function rowsOfSide({ scenario, actualIs, targetIs }: Comparison, side: "actual" | "target"): Filter[] {
  const value = side === "actual" ? actualIs : targetIs;
  return scenario && value ? [{ column: scenario, op: "eq", value }] : [];
}

/** The value of each side. Where several would do, as with two versions of a budget, the user picks. */
async function withValues(settled: Comparison, column: string, { ask }: AnalysisContext): Promise<Comparison> {
  const { rows } = await ask({ table: settled.table, filters: [{ column, op: "not_blank" }], groupBy: [{ column }] });
  const values = rows.map(([cell]) => String(cell));
  const pick = (call: Comparison, side: "actualIs" | "targetIs", ...tests: ((value: string) => boolean)[]): string => {
    const free = values.filter((value) => value !== call.actualIs && value !== call.targetIs);
    const stored = values.find((value) => value.toLowerCase() === call[side]?.toLowerCase());
    if (stored) return stored;
    const likely = call[side] ? [] : (tests.map((test) => free.filter(test)).find((some) => some[0]) ?? []);
    if (likely[0] && !likely[1]) return likely[0];
    const prompt = msg("target-which-scenario", { column, actual: side === "actualIs" });
    const options = (likely[0] ? likely : free).slice(0, MOST_OFFERED).map((value) => ({
      label: msg("verbatim", { text: value }),
      calls: [{ tool: TOOL, args: { ...call, [side]: value } }],
    }));
    throw options[0] ? needsChoice({ prompt, options }) : appError(422, msg("compare-one-group", { by: column }));
  };
  const half = { ...settled, actualIs: pick(settled, "actualIs", namesActual) };
  return { ...half, targetIs: pick(half, "targetIs", namesGoal, namesYardstick) };
}

/** A budget is set by the columns in which it has the actuals' values. It has no vendor, and a memo of its own. */
export async function lookAtScenarios(
  given: Comparison,
  column: string,
  context: AnalysisContext,
): Promise<{ settled: Comparison; shared: string[] }> {
  const settled = await withValues(given, column, context);
  const sides = [settled.actualIs, settled.targetIs].map(String);
  const labels = labelsFor(settled, context.schema);
  const hasBoth = async (label: string): Promise<boolean> => {
    const counts = sides.map((value) => `count_if(${inFormula(column)} = ${quoteText(value)}) > 0`);
    const { rows } = await context.ask({
      table: settled.table,
      filters: [
        { column, op: "in", values: sides },
        { column: label, op: "not_blank" },
      ],
      groupBy: [{ column: label }],
      measures: [formula("has both", `case when ${counts.join(" and ")} then 1 else 0 end`)],
      having: [{ measure: 0, op: "gt", value: 0 }],
    });
    return rows.length > 0;
  };
  const both = await Promise.all(labels.map(hasBoth));
  return { settled, shared: labels.filter((_, at) => both[at]) };
}
