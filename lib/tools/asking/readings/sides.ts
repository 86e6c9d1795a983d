import type { Filter } from "@/lib/plan/plan";
import { cuesOf, filtersOf, groupsOf, measuresOf, ownColumns } from "../heard";
import { proposal, type Reading } from "./reading";

/** "Sales on weekdays vs weekends", "East against the rest": a figure for each of two sets of rows. */
export const sides: Reading = {
  triggers: {
    against: "vs versus against compare compared comparison and 对比 比较 相比 和 与",
  },
  cues: { rest: "the_rest the_others other others everyone_else everything_else 其他 其它 其余" },
  implies: "to|respectively",
  propose(heard) {
    const [rest] = cuesOf(heard, "rest");
    const days = heard.periods.filter(({ filters }) => filters[0]?.part === "weekday");
    const before = [...heard.filters, ...days].filter(({ start }) => rest && start < rest.start);
    const parts = rest ? before.sort((a, b) => a.start - b.start).slice(-1) : days;
    const [one, other, another] = parts.flatMap(({ filters }) => filters);
    if (!one || !/^(eq|in)$/.test(one.op) || another || !rest === !other) return [];
    const pair: Filter[] = [one, other ?? { ...one, op: one.op === "eq" ? "ne" : "not_in" }];
    // In "other channels" the column only names the rest.
    const noun = ownColumns(heard).find(({ column, grouped }) => column === one.column && !grouped);
    const [figures, where, by] = [measuresOf(heard), filtersOf(heard, parts), groupsOf(heard)];
    const measures = figures.flatMap(({ measure }) =>
      pair.map((side) => ({ ...measure, filters: [...(measure.filters ?? []), side] })),
    );
    const used = [...heard.cues, ...parts, noun, ...figures, ...where.used, ...by.used];
    return measures[0]
      ? [proposal({ table: heard.table, filters: where.value, groupBy: by.value, measures }, used)]
      : [];
  },
};
