import { spacedName } from "@/lib/present/column-kind";
import type { Column } from "./dataset";
import type { Actuals } from "./row-facts";

export const GOAL = /\b(targets?|goals?|budget(s|ed)?|quotas?|planned)\b|(^| )plan$|目标|预算|计划|任务[额量数]/;
export const FORECAST = /forecast|fcst|outlook|预测/i;
/** The word alone: "Actual cash value" is a kind of policy. */
const ACTUALS = /^(actuals?|实际(数|值|金额|发生[额数]?)?|实绩)$/;
/** A longer list is one of accounts or line items, whatever two of them are called. */
const MOST_SCENARIOS = 12;

export const namesYardstick = (value: string): boolean => GOAL.test(spacedName(value)) || FORECAST.test(value);

/** The fact, if all of a column's values are known and set actuals beside a budget, a target or a forecast. */
export function scenariosIn({ name, profile }: Column): Actuals[] {
  if (!profile.complete || profile.sampled || profile.distinct > MOST_SCENARIOS) return [];
  const values = profile.values.map(({ value }) => String(value));
  const actuals = values.filter((value) => ACTUALS.test(spacedName(value).trim()));
  return actuals[0] && values.some(namesYardstick) ? [{ column: name, actuals }] : [];
}
