import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { groupBy as grouped, unique } from "@/lib/base/lists";
import type { TableSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { describeFilters } from "@/lib/plan/describe";
import { inFormula } from "@/lib/plan/formula";
import { mergeFilters } from "@/lib/plan/merge-filters";
import type { Filter } from "@/lib/plan/plan";
import { type Calculated, type Measure, type Plan, planSchema } from "@/lib/plan/plan";
import { namesIdentifier } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { cellWording, keyWording } from "@/lib/present/result-roles";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireNumber } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import type { Computed } from "@/lib/results/result";
import { columnName, scopeInput } from "../analysis/study/study";
import type { Heard, Proposal } from "../asking/asking";
import { cuesOf, earlierCall, filtersOf, groupsOf, isAmount, ownColumns, valuesOf, wordsOf } from "../asking/heard";
import { filtersIn } from "../review";
import { type AnalysisContext, defineAnalysis } from "./analysis";
import { amountsOf, dateOf, firstNamed } from "./columns";
import { basedOn, figuresOf, formula, type Line, textInFormula } from "./figures";

const MOST_STAGES = 10;

const input = scopeInput.extend({
  column: columnName,
  stages: z.array(z.string().min(1).max(150)).min(2).max(MOST_STAGES).optional(),
  who: columnName.optional(),
  time: columnName.optional(),
  amount: columnName.optional(),
  counting: z.enum(["in_order", "any_order", "current"]).optional(),
  groupBy: planSchema.shape.groupBy,
});
type Args = z.infer<typeof input>;
type Settled = Args & { table: string };

const STAGES = [/\b(event|step|action)( name| type)?$|(事件|步骤|行为|环节)(名称?|类型)?$/, /\bstage( name)?$|阶段$/];
const PEOPLE =
  /^(user|visitor|customer|client|member|candidate|applicant|lead|session)( ?id)?$|(用户|访客|客户|会员|候选人)(id|编号| id)?$/;
const NUMBER = "stage number";

const stageOf = ({ columns }: TableSchema): string | undefined =>
  firstNamed(
    columns.filter(({ type }) => type === "text"),
    ...STAGES,
  )?.name;

/** For each stage, when each one first came to it having come to all before. */
function arrivals({ column, stages = [], who = "", time, counting, groupBy = [] }: Settled): Calculated[] {
  const over = `over (partition by ${inFormula(who)})`;
  const when = counting === "in_order" && time ? inFormula(time) : "1";
  const came = stages.map((stage, at) => ({
    name: `came ${at}`,
    formula: `min(case when ${inFormula(column)} = ${textInFormula(stage)}${at ? ` and ${when} >= "came ${at - 1}"` : ""} then ${when} end) ${over}`,
  }));
  // One who goes on in another period or on another device still belongs to the group in which they began.
  const began = groupBy.map(({ column: name }) => ({
    name,
    formula: `min(case when "${NUMBER}" = 1 and ${when} = "came 0" then ${inFormula(name)} end) ${over}`,
  }));
  const reached = `case ${stages.map((_, at) => `when "${NUMBER}" = ${at + 1} then "came ${at}" is not null`).join(" ")} else false end`;
  return [...came, { name: "has reached", formula: reached }, ...began];
}

function plan(settled: Settled): Plan {
  const { table, allRows, filters = [], column, stages = [""], who, amount, counting, groupBy = [] } = settled;
  const place = `case ${stages.map((stage, at) => `when ${inFormula(column)} = ${textInFormula(stage)} then ${at + 1}`).join(" ")} end`;
  const tracked = who && !amount && counting !== "current";
  const within = groupBy[0] ? `partition by ${groupBy.map((one) => inFormula(one.column)).join(", ")} ` : "";
  const along = `over (${within}order by "${NUMBER}")`;
  const each = amount ? `sum(${inFormula(amount)})` : who ? `count(distinct ${inFormula(who)})` : "count(*)";
  const onward = `sum(${each}) over (${within}order by "${NUMBER}" desc)`;
  const rows: Plan = {
    table,
    allRows,
    calculated: [{ name: NUMBER, formula: place }, ...(tracked ? arrivals({ ...settled, stages }) : [])],
    filters: [
      ...filters,
      { column, op: "in", values: stages },
      ...(tracked ? [{ column: "came 0", op: "not_blank" as const }] : []),
    ],
    groupBy: [...groupBy, { column: NUMBER }, { column }],
  };
  const rates: Measure[] = [
    formula("of_previous", `"reached" / lag("reached") ${along}`, "percent"),
    formula("of_first", `"reached" / first_value("reached") ${along}`, "percent"),
  ];
  const sort = [...groupBy, { column: NUMBER }].map(({ column: name }) => ({ column: name }));
  const arrived: Measure = {
    fn: "count_distinct",
    column: who,
    filters: [{ column: "has reached", op: "eq", value: true }],
    as: "reached",
  };
  if (counting !== "current")
    return { ...rows, measures: [tracked ? arrived : formula("reached", each), ...rates], sort };
  const counted = { name: "at or past", ...rows, measures: [formula("so many", onward)] };
  return {
    steps: [counted],
    groupBy: rows.groupBy,
    measures: [{ fn: "sum", column: "so many", as: "reached" }, ...rates],
    sort,
  };
}

/** Where each has one row, at its present stage, those who reached a stage are at it or past it. */
function rowsBehind(
  { steps = [] }: Plan,
  { counting, column }: Record<string, unknown>,
  keys: Filter[],
): Plan | undefined {
  const [counted, stage] = [steps.at(-1), keys.find((key) => key.column === NUMBER)];
  if (counting !== "current" || !counted || !stage) return undefined;
  const { table, allRows, calculated, filters = [] } = counted;
  const groups = keys.filter((key) => key !== stage && key.column !== column);
  return {
    table,
    allRows,
    calculated,
    filters: [...filters, ...groups, { column: NUMBER, op: "gte", value: stage.value }],
  };
}

/** Stages that are not named follow their labels' order, or else how many came to each. */
async function look(settled: Settled, { ask, schema }: AnalysisContext): Promise<Settled> {
  const { table, column, who, amount, time } = settled;
  if (settled.stages && (settled.counting || amount)) return settled;
  const measure: Measure = amount
    ? { fn: "sum", column: amount }
    : { fn: who ? "count_distinct" : "count", column: who };
  const { rows, totals } = await ask({
    table,
    filters: [{ column, op: "not_blank" }],
    groupBy: [{ column }],
    measures: [measure],
    sort: [{ measure: 0, desc: true }],
    totals: true,
  });
  const once = rows.reduce((all, [, count]) => all + Number(count), 0) <= Number(totals?.[1]) * 1.02;
  const current = !amount && once && (who !== undefined || !!STAGES[1]?.test(column.toLowerCase()));
  const counting =
    settled.counting ?? (current ? "current" : who && !amount ? (time ? "in_order" : "any_order") : undefined);
  const labels = rowFacts(schema, table).orders.find((order) => order.column === column)?.labels;
  const stages =
    settled.stages ?? labels ?? (counting === "current" ? undefined : rows.map(([stage]) => String(stage)));
  if (!stages?.[1]) throw badInput(msg("funnel-needs-stages", { column }));
  return { ...settled, counting, stages: stages.slice(0, MOST_STAGES) };
}

function present(computed: Computed, { stages = [], who, amount, counting }: Settled): Partial<Computed> {
  const figures = figuresOf(computed);
  const { keys, lines } = figures;
  const heading = (name: "reached" | "of_previous" | "of_first" | "stage") =>
    msg("funnel-heading", { name, amount, who });
  const [x, by] = [keys.at(-1), keys.slice(0, -2)];
  const chart = by[1]
    ? null
    : by[0]
      ? { kind: "bar" as const, x: by[0].name, color: x?.name, y: [figures.named("of_first")] }
      : { kind: "funnel" as const, x: x?.name, y: [figures.named("reached")] };
  const shown = figures.shown(
    { reached: heading("reached"), of_previous: heading("of_previous"), of_first: heading("of_first") },
    chart,
  );
  const columns = shown.columns.map((one) =>
    one.name === NUMBER ? { ...one, label: msg("heading", { of: heading("stage") }) } : one,
  );
  const notes = [...shown.notes, ...(counting === "current" ? [msg("funnel-current")] : [])];
  const stage = (place: number): Message => cellWording(stages[place - 1] ?? null, { name: "", type: "text" });
  const placeOf = (line?: Line): number => Number(line?.keys.at(-2));
  const funnels = grouped(lines, (line) => JSON.stringify(line.keys.slice(0, -2))).flatMap((some) => {
    const at = (place: number): number =>
      some
        .find((line) => (counting === "current" ? placeOf(line) >= place : placeOf(line) === place))
        ?.number("reached") ?? 0;
    const name = keyWording(by, by, some[0]?.keys ?? []);
    return at(1) > 0 ? { name, at, began: at(1), ended: at(stages.length), share: at(stages.length) / at(1) } : [];
  });
  const ends = { from: stage(1), to: stage(stages.length) };
  const [best, ...others] = funnels.sort((a, b) => b.share - a.share);
  const worst = others.at(-1);
  if (!best) return { ...shown, columns, notes, summary: [msg("funnel-empty", ends)] };
  if (worst)
    return {
      ...shown,
      columns,
      notes,
      summary: [
        msg("funnel-groups", { ...ends, best: best.name, high: best.share, worst: worst.name, low: worst.share }),
      ],
    };
  const [narrowest] = stages
    .slice(1)
    .map((_, at) => ({ place: at + 1, share: best.at(at + 2) / best.at(at + 1) }))
    .filter(({ share }) => share < 1)
    .sort((a, b) => a.share - b.share);
  const drop =
    narrowest && stages[2]
      ? [msg("funnel-drop", { from: stage(narrowest.place), to: stage(narrowest.place + 1), share: narrowest.share })]
      : [];
  return {
    ...shown,
    columns,
    notes,
    summary: [msg("funnel-whole", { ...ends, share: best.share, began: best.began, ended: best.ended }), ...drop],
  };
}

function propose(heard: Heard): Proposal[] {
  const table = findTable(heard.schema, heard.table);
  const earlier = cuesOf(heard, "funnel")[0] ? undefined : earlierCall<Args>(heard, "funnel");
  const values = valuesOf(heard);
  const column = earlier?.column ?? stageOf(table);
  // The grammar takes the first stage of "from Lead to Demo" for the verb in "lead to".
  const leads = wordsOf(heard, "relation")
    .filter(({ text }) => / to$/i.test(text))
    .map((phrase) => ({ phrase, value: phrase.text.slice(0, -3) }));
  const named = [...leads, ...values.filter((one) => one.column === column)].sort(
    (a, b) => a.phrase.start - b.phrase.start,
  );
  if (!column || !heard.cues.some(({ cue }) => cue !== "step")) return [];
  const stages = named[1] ? unique(named.map(({ value }) => String(value))) : earlier?.stages;
  const spoken = named[1] ? named.map(({ phrase }) => phrase) : [];
  const ofStage = ownColumns(heard).filter((one) => one.column === column);
  const [where, by] = [
    filtersOf(
      heard,
      named.map(({ phrase }) => phrase),
    ),
    groupsOf(heard, ofStage),
  ];
  const counted = [
    ...heard.measures,
    ...ownColumns(heard).filter(
      (one) => !one.grouped && !ofStage.includes(one) && (one.thing || one.role === "key" || isAmount(one)),
    ),
  ].filter(({ measure }) => measure.fn.startsWith("count") || measure.fn === "sum");
  const { fn, column: figure } = counted.find(({ measure }) => measure.column)?.measure ?? {};
  const filters = mergeFilters(earlier?.filters, where.value);
  const groupBy = by.value[0] ? by.value : earlier?.groupBy;
  const args = {
    ...earlier,
    table: table.name,
    column,
    stages,
    ...(figure && { [fn === "sum" ? "amount" : "who"]: figure }),
    filters,
    groupBy,
  };
  const label = msg("funnel-reading", {
    column,
    stages,
    by: (groupBy ?? []).map((one) => one.column),
    where: describeFilters(filters),
  });
  return [
    {
      args,
      label,
      used: [
        ...heard.cues,
        ...spoken,
        ...ofStage,
        ...counted.filter(({ measure }) => !measure.column || measure.column === figure),
        ...where.used,
        ...by.used,
        ...(cuesOf(heard, "drop")[0] || groupBy ? heard.rankings.filter(({ limit }) => !limit) : []),
      ],
    },
  ];
}

export const funnel = defineAnalysis({
  name: "funnel",
  rowsBehind,
  description: "Conversion through stages (values of column, in order), counting distinct who.",
  guide:
    "One row per stage: reached, share of the stage before, share of the first. A stage counts only those who came to all earlier ones, in the order of time (counting: in_order). For a table with one row per deal use counting: current; for one already counted, amount. Example: {column:'Event',stages:['visit','cart','buy'],who:'User ID',groupBy:[{column:'Device'}]}",
  input,
  arguments: [
    { name: "column", type: "column", label: { en: "Steps in", zh: "步骤列" } },
    { name: "stages", type: "values", of: "column", label: { en: "Steps", zh: "步骤" } },
    { name: "who", type: "column", optional: true, label: { en: "Counting each", zh: "计数对象" } },
    { name: "amount", type: "numberColumn", optional: true, label: { en: "Adding up", zh: "求和列" } },
    {
      name: "counting",
      type: "choice",
      optional: true,
      label: { en: "Reached means", zh: "到达口径" },
      options: {
        in_order: { en: "after every earlier step", zh: "依次完成前面各步" },
        any_order: { en: "every earlier step, at any time", zh: "完成前面各步，不论先后" },
        current: { en: "now at this step or a later one", zh: "当前处于该步或之后" },
      },
    },
    { name: "groupBy", type: "groups", optional: true, label: { en: "By", zh: "分组" } },
  ],
  fits: ({ tables }) => tables.some(stageOf),
  settle(args, schema): Settled {
    const scope = bindScope(schema, args, [args.column, args.who]);
    const { table } = scope;
    const nameOf = (name?: string): string | undefined => name && fieldOf(scope, name).name;
    const column = fieldOf(scope, args.column).name;
    const ids = table.columns.filter(({ name }) => name !== column && namesIdentifier(name));
    const people = firstNamed(table.columns, PEOPLE);
    const who =
      nameOf(args.who) ??
      (args.amount
        ? undefined
        : (STAGES[1]?.test(column.toLowerCase()) ? (ids[0] ?? people) : (people ?? ids[0]))?.name);
    // A table with a row for each stage has done the counting.
    const summed =
      !who && (rowFacts(schema, table.name).key?.includes(column) ?? table.rowCount <= MOST_STAGES)
        ? amountsOf(table)[0]?.name
        : undefined;
    const amount = args.amount ? requireNumber(fieldOf(scope, args.amount), "amount").name : summed;
    if (args.stages && unique(args.stages).length < args.stages.length)
      throw badInput(msg("funnel-needs-stages", { column }));
    const groupBy = args.groupBy
      ?.map((one) => ({ ...one, column: fieldOf(scope, one.column).name }))
      .filter((one) => one.column !== column);
    return { ...args, table: table.name, column, who, amount, groupBy, time: nameOf(args.time) ?? dateOf(table) };
  },
  look,
  plan,
  present: async (computed, settled, context) => ({
    ...present(computed, settled),
    population: await basedOn(settled, context),
  }),
  review(subject, schema) {
    const { table, when } = subject;
    const column = stageOf(findTable(schema, table));
    const title = msg("review-tile", { of: { en: "Funnel", zh: "转化漏斗" }, during: when?.name });
    return column ? [{ section: "closer", title, args: { table, column, filters: filtersIn(subject) } }] : [];
  },
  asking: {
    triggers: {
      funnel: "funnel funnel_chart 漏斗 漏斗图",
      conversion: "conversion conversion_rate convert converted go_on_to went_on_to 转化 转化率 转换率",
      drop: "drop_off drop-off dropoff drop_out 流失",
    },
    cues: { step: "step stage 步骤 步 环节 阶段", filler: "then 再" },
    implies: "to|by|share|cmp:gt|between|which|count",
    propose,
    starter: ({ tables }) =>
      tables.some(({ columns }) => firstNamed(columns, STAGES[0] as RegExp)) ? msg("funnel-starter") : undefined,
  },
});
