import type { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { describeFilters, describeMeasure } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { type Filter, type Measure, measureSchema, type Plan, planSchema } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { bindMeasure, measureValue } from "@/lib/query/bind/measure";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import type { Computed } from "@/lib/results/result";
import { valueInput } from "../analysis/study/outcome";
import { columnName, scopeInput } from "../analysis/study/study";
import type { Heard, Proposal } from "../asking/asking";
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
} from "../asking/heard";
import { type AnalysisContext, defineAnalysis } from "./analysis";
import { amountsOf, firstNamed } from "./columns";
import { figuresOf, formula, type Line } from "./figures";

// The size of a gap, in any measure and within any groups. Whether chance explains one is for `compare_groups`.

const input = scopeInput.extend({
  measure: measureSchema,
  column: columnName,
  group: valueInput.optional(),
  against: valueInput.optional(),
  groupBy: planSchema.shape.groupBy,
});
type Args = z.infer<typeof input>;
type Settled = Args & { table: string };

const GENDER = /\b(gender|sex)\b|性别/;
const PAY = /\b(salary|pay|wage|income|compensation)\b|工资|薪/;
const [MEN, WOMEN] = [/^(m|male|m[ae]n|男[性士生]?)$/i, /^(f|w|female|wom[ae]n|女[性士生]?)$/i];

/** The gap is what `group` lacks of `against`, as a share of `against`: a pay gap is one of men's pay. */
function plan({ table, allRows, filters, measure, column, group, against, groupBy }: Settled): Plan {
  const among = (value: Args["group"]): Filter =>
    value === undefined ? { column, op: "not_blank" } : { column, op: "eq", value };
  const side = (as: string, value: Args["group"], { filters: own = [], ...of }: Measure): Measure => ({
    ...of,
    show: undefined,
    filters: [...own, among(value)],
    as,
  });
  const measures = [
    side("group_value", group, measure),
    side("against_value", against, measure),
    formula("difference", '"against_value" - "group_value"'),
    formula("gap", '"difference" / abs("against_value")', "percent"),
    side("group_rows", group, { fn: "count", column: measure.fn === "metric" ? undefined : measure.column }),
    side("against_rows", against, { fn: "count", column: measure.fn === "metric" ? undefined : measure.column }),
  ];
  return { table, allRows, filters, groupBy, measures };
}

/** Unless they are named: women against men, or else the lowest group against the highest. */
async function look(settled: Settled, { ask }: AnalysisContext): Promise<Settled> {
  const { table, allRows, filters = [], measure, column, group, against } = settled;
  if (group !== undefined && against !== undefined) return settled;
  const { rows } = await ask({
    table,
    allRows,
    filters: [...filters, { column, op: "not_blank" }],
    groupBy: [{ column }],
    measures: [measure],
    sort: [{ measure: 0, desc: true }],
  });
  const isNamed = (value: unknown): boolean =>
    [group, against].some((one) => String(one).toLowerCase() === String(value).toLowerCase());
  const values = rows.flatMap(([value = null, figure]) =>
    value === null || figure === null || isNamed(value) ? [] : value,
  );
  const like = (pattern: RegExp): Args["group"] => values.find((value) => pattern.test(String(value)));
  const base = against ?? like(MEN) ?? values[0];
  const other = group ?? like(WOMEN) ?? values.findLast((value) => value !== base);
  if (base === undefined || other === undefined || base === other)
    throw badInput(msg("compare-one-group", { by: column }));
  return { ...settled, group: other, against: base };
}

async function present(computed: Computed, settled: Settled, { ask }: AnalysisContext): Promise<Partial<Computed>> {
  const figures = figuresOf(computed);
  const [x, another] = figures.keys;
  const all = x ? await ask(plan({ ...settled, groupBy: undefined })) : computed;
  const [whole] = figuresOf(all).lines;
  const { column } = settled;
  const named = (value: Args["group"] = ""): Message =>
    typeof value === "string"
      ? cellWording(value, { name: column, type: "text" })
      : msg("cell-text", {
          cells: [{ cell: value, style: { type: typeof value === "number" ? "number" : "boolean" }, named: column }],
        });
  const [of, group, against] = [describeMeasure(settled.measure), named(settled.group), named(settled.against)];
  const heading = (name: "value" | "rows" | "difference" | "gap", side = group): Message =>
    msg("gap-heading", { name, of, side, against });
  const y = ["group_value", "against_value"].map(figures.named);
  const shown = figures.shown(
    {
      group_value: heading("value"),
      against_value: heading("value", against),
      difference: heading("difference"),
      gap: heading("gap"),
      group_rows: heading("rows"),
      against_rows: heading("rows", against),
    },
    another || !x ? null : { kind: x.grain ? "line" : "bar", x: x.name, y },
  );
  if (!whole || whole.cell("difference") === null)
    return { ...shown, summary: [msg("compare-one-group", { by: column })] };
  const gap = whole.cell("gap") === null ? undefined : whole.number("gap");
  const overall = msg("gap-whole", {
    of,
    group,
    against,
    gap,
    lower: Math.sign(whole.number("difference")),
    value: whole.said("group_value"),
    base: whole.said("against_value"),
    by: whole.size("difference"),
  });
  const ranked = figures.lines
    .filter((line) => line.cell("gap") !== null)
    .toSorted((a, b) => b.number("gap") - a.number("gap"));
  const [high, low] = [ranked[0], ranked.at(-1)];
  const each = (line: Line): Message => msg("gap-line", { name: line.name, gap: line.number("gap") });
  const spread =
    x && high && low && high !== low && computed.rows.length === computed.rowCount
      ? [msg("gap-spread", { high: each(high), low: each(low) })]
      : [];
  const notes = [...shown.notes, ...computed.notes.filter(({ code }) => code === "small-groups")];
  return {
    ...shown,
    notes,
    summary: [overall, ...spread],
    totals: x && [...figures.keys.map(() => null), ...(all.rows[0] ?? [])],
  };
}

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

export const groupGap = defineAnalysis({
  name: "group_gap",
  description: "Difference and % gap in measure between two values of column, as for pay.",
  guide:
    "Gives measure for group and for against, against minus group, and that as a share of against; with groupBy, within each group too. Left out, they are women and men, or else the lowest and highest value. For significance use compare_groups. Example: {measure:{fn:'median',column:'Salary'},column:'Gender',groupBy:[{column:'Level'}]}",
  input,
  arguments: [
    { name: "measure", type: "measure", label: { en: "Gap in", zh: "指标" } },
    { name: "column", type: "column", label: { en: "Between", zh: "比较列" } },
    { name: "group", type: "value", of: "column", label: { en: "Group", zh: "对象" } },
    { name: "against", type: "value", of: "column", label: { en: "As a share of", zh: "基准" } },
    { name: "groupBy", type: "groups", optional: true, label: { en: "By", zh: "分组" } },
  ],
  fits: ({ tables }) =>
    tables.some(
      (table) =>
        table.columns.some(isNumeric) && table.columns.some(({ type }) => type === "text" || type === "boolean"),
    ),
  settle(args, schema): Settled {
    const scope = bindScope(schema, args, [args.column, args.measure.column]);
    const bound = bindMeasure(scope, args.measure);
    // A rate's filters pick what is counted, so they can't also pick a group.
    if (bound.measure.fn === "rate") throw badInput(msg("op-takes-no-such", { op: "group_gap", argument: "rate" }));
    const { type } = measureValue(bound);
    if (!isNumeric({ type }))
      throw badInput(msg("needs-number-column", { use: "group_gap", column: args.measure.column ?? "", type }));
    return { ...args, table: scope.table.name, column: fieldOf(scope, args.column).name };
  },
  look,
  plan,
  present,
  asking: {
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
  },
});
