import { describeMeasure, describePlan } from "@/lib/plan/describe";
import { inFormula } from "@/lib/plan/formula";
import type { Measure } from "@/lib/plan/plan";
import { cuesOf, filtersOf, groupsOf, measuresOf } from "../heard";
import { figureName, moneyOf, named, proposal, type Reading } from "./reading";

/** "Sales minus cost by region", "cost as a percentage of sales", 收入减支出 where those are values of one column. */
export const arithmetic: Reading = {
  triggers: {
    minus: "minus net_of difference 减 减去 差额 之差 净额",
    over: "divided_by ratio 除以 之比 比值",
    share: "as_a_percentage_of as_a_percent_of as_a_share_of as_a_%_of as_%_of 占",
  },
  cues: { filler: "比例 比重 百分比" },
  implies: "between|to",
  propose(heard) {
    const figures = measuresOf(heard).sort((a, b) => a.start - b.start);
    // The difference between the lowest and the highest is their spread, in whichever order they are said.
    if (cuesOf(heard, "minus")[0] && figures.map(({ measure }) => measure.fn).join() === "min,max") figures.reverse();
    const [first, second] = figures;
    const values = heard.filters.filter(
      ({ filters }) => filters.length === 1 && /^(eq|in)$/.test(filters[0]?.op ?? ""),
    );
    const twins = values.filter(
      (one) =>
        one.form === "list" ||
        values.some((other) => other !== one && other.filters[0]?.column === one.filters[0]?.column),
    );
    const sides = second
      ? []
      : twins.flatMap(({ filters: [one] }) =>
          (one?.values ?? [one?.value]).map((value) => ({ column: one?.column ?? "", op: "eq" as const, value })),
        );
    const figure = first?.measure ?? moneyOf(heard);
    // An amount is set against another's total, unless its average was asked for.
    const totals = figures.some(({ measure }) => measure.fn === "sum");
    const pair: Measure[] = second
      ? figures.map(({ measure, ...one }) =>
          totals && "role" in one && measure.fn === "avg" ? { ...measure, fn: "sum" } : measure,
        )
      : figure
        ? sides.map((one) => ({ ...figure, filters: [one] }))
        : [];
    if (pair.length !== 2) return [];
    const [a = "", b = ""] = pair.map((one) => named(heard, figureName(one)));
    const [minus, share] = [cuesOf(heard, "minus")[0], cuesOf(heard, "share")[0]];
    if (a === b || (minus && heard.cues.some(({ cue }) => cue === "over" || cue === "share"))) return [];
    const sign = minus ? "-" : "/";
    const as = `${a} ${minus ? "−" : "÷"} ${b}`;
    const [where, by] = [filtersOf(heard, second ? [] : twins), groupsOf(heard)];
    const names = pair.map((one) => named(heard, describeMeasure(one)));
    const result: Measure = {
      fn: "formula",
      formula: names.map(inFormula).join(` ${sign} `),
      format: share && "percent",
      as,
    };
    const plan = {
      table: heard.table,
      filters: where.value,
      groupBy: by.value,
      measures: [...pair.map((one, at) => ({ ...one, as: names[at] })), result],
    };
    const label = describePlan({ ...plan, measures: [{ fn: "metric", column: as }] });
    // The sentence leads with the figure that the groups are sorted by.
    const sort = by.value[0] && !by.value[0].grain ? [{ measure: 2, desc: true }] : undefined;
    return [
      proposal({ ...plan, sort }, [...heard.cues, ...figures, ...(second ? [] : twins), ...where.used, ...by.used], {
        label,
      }),
    ];
  },
};
