import { describeFilters, describeMeasure } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import type { Measure } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import type { Asking, Heard, Proposal } from "../../asking/asking";
import {
  cuesOf,
  earlierCall,
  filtersOf,
  groupsOf,
  isAmount,
  measuresOf,
  ownColumns,
  valuesOf,
  wordsOf,
} from "../../asking/heard";
import { amountsOf, firstNamed } from "../columns";
import { type Args, MEN } from "./settle";

const GENDER = /\b(gender|sex)\b|性别/;
const PAY = /\b(salary|pay|wage|income|compensation)\b|工资|薪/;

function propose(heard: Heard): Proposal[] {
  const table = findTable(heard.schema, heard.table);
  const earlier = earlierCall<Args>(heard, "group_gap");
  const labels = ownColumns(heard).filter((one) => !isAmount(one) && one.role !== "date" && !one.thing);
  const values = valuesOf(heard);
  const paired = values.find((a) => values.some((b) => a.column === b.column && a.value !== b.value))?.column;
  const gender = firstNamed(table.columns, GENDER)?.name;
  const figures = measuresOf(heard).filter(
    ({ measure }) => measure.column || heard.measures.length === measuresOf(heard).length,
  );
  const isGap = cuesOf(heard, "gap")[0] ?? cuesOf(heard, "payGap")[0] ?? cuesOf(heard, "sexes")[0];
  const ofPay = figures.some(({ measure }) => PAY.test(measure.column?.toLowerCase() ?? ""));
  const subject = labels.find((one) => one.column === gender) ?? labels.find(({ grouped }) => !grouped);
  const goesOn = paired || (subject && !subject.grouped) || (isGap && figures[0]) ? undefined : earlier;
  const column =
    paired ??
    goesOn?.column ??
    (isGap &&
      (subject?.column ?? (ofPay || cuesOf(heard, "payGap")[0] || cuesOf(heard, "sexes")[0] ? gender : undefined)));
  const figure = figures.find((one) => heard.measures.includes(one)) ?? figures[0];
  const [fn] = wordsOf(heard, "fn:median|fn:avg");
  const [pay] = cuesOf(heard, "payGap");
  const paid = pay && firstNamed(amountsOf(table), PAY)?.name;
  // A gap is in the average, unless a total is asked for or the amount is one that people add up.
  const said: Measure | undefined = figure
    ? ofPay && !heard.measures.includes(figure)
      ? { ...figure.measure, fn: "avg" }
      : figure.measure
    : paid
      ? { fn: "avg", column: paid }
      : goesOn?.measure;
  if (
    !column ||
    !said ||
    heard.periods.some(({ filters }) => filters[0]?.op === "in") ||
    !(heard.cues.some(({ cue }) => cue !== "sexes") || (goesOn && fn && !figure && !labels[0]))
  )
    return [];
  const measure = fn && said.column ? { fn: fn.kind.slice(3) as Measure["fn"], column: said.column } : said;
  const own = values.filter((one) => one.column === column);
  const [first, second] = [own[0]?.value, own.find(({ value }) => value !== own[0]?.value)?.value];
  const ofShare = own.findLast(({ phrase }) =>
    wordsOf(heard, "share:part").some(({ start }) => start < phrase.start),
  )?.value;
  const men = isGap && own.find(({ value }) => MEN.test(String(value)))?.value;
  const against = ofShare ?? (men || second) ?? goesOn?.against;
  const group = [first, second].find((value) => value !== undefined && value !== against) ?? goesOn?.group;
  const named = labels.filter((one) => one.column === column);
  const [where, by] = [
    filtersOf(
      heard,
      own.map(({ phrase }) => phrase),
    ),
    groupsOf(heard, named),
  ];
  const which = wordsOf(heard, "which")[0] ? labels.filter((one) => !one.grouped && !named.includes(one)) : [];
  const asked = [...by.value, ...which.map((one) => ({ column: one.column }))];
  const [filters, groupBy] = [mergeFilters(goesOn?.filters, where.value), asked[0] ? asked : goesOn?.groupBy];
  const label = msg("gap-reading", {
    of: describeMeasure(measure),
    column,
    by: (groupBy ?? []).map((one) => one.column),
    where: describeFilters(filters),
  });
  const used = [
    ...heard.cues,
    fn,
    ...named,
    ...which,
    ...own.map(({ phrase }) => phrase),
    ...figures.filter((one) => one === figure || (one.measure.column === said.column && !heard.measures.includes(one))),
    ...where.used,
    ...by.used,
  ];
  const [control] = cuesOf(heard, "control");
  if (control || cuesOf(heard, "test")[0]) {
    if (!pay || groupBy) return [];
    const fixed = ownColumns(heard).filter(({ start }) => control && start > control.start);
    const args = {
      table: table.name,
      column: said.column,
      by: column,
      control: fixed.map((one) => one.column),
      filters,
    };
    const tested = msg("planner-analysis", {
      form: "compare",
      a: said.column,
      by: column,
      where: describeFilters(filters),
    });
    return [
      {
        tool: "compare_groups",
        args,
        label: tested,
        used: [...used.filter((one) => one !== fn), ...fixed, ...wordsOf(heard, "whether")],
      },
    ];
  }
  return [{ args: { table: table.name, measure, column, group, against, filters, groupBy }, label, used }];
}

export const gapAsking: Omit<Asking, "tool"> = {
  triggers: {
    payGap: "pay_gap wage_gap",
    gap: "gap disparity 差距",
    difference:
      "difference how_much_more how_much_less how_much_higher how_much_lower 差异 差别 差额 相差 差多少 高多少 低多少 多多少 少多少",
  },
  cues: {
    sexes: "男女 两性",
    test: "significant significantly 显著",
    control: "controlling_for adjusting_for adjusted_for",
  },
  implies: "between|vs|share:part|than|cmp:gt|cmp:lt|more|by|much|attribute|unit",
  precedes: true,
  propose,
  starter({ tables }) {
    const [question] = tables.flatMap((table) => {
      const pay = firstNamed(table.columns, GENDER) && firstNamed(amountsOf(table), PAY);
      return pay ? msg("gap-starter", { pay: pay.name }) : [];
    });
    return question;
  },
};
