import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { describeFilters, describeMeasure } from "@/lib/plan/describe";
import { inFormula } from "@/lib/plan/formula";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { type Measure, measureSchema, type Plan } from "@/lib/plan/plan";
import { namesMoney } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { profileOf } from "@/lib/query/bind/field";
import { bindMeasure, isAdditive } from "@/lib/query/bind/measure";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf } from "@/lib/query/bind/scope";
import { columnName, scopeInput } from "../analysis/study/study";
import type { Heard, Proposal } from "../asking/asking";
import { cuesOf, earlierCall, filtersOf, isAmount, measuresOf, ownColumns, wordsOf } from "../asking/heard";
import { defineAnalysis } from "./analysis";
import { amountsOf, firstNamed } from "./columns";
import { basedOn, figuresOf, formula } from "./figures";
import { reviewPareto } from "./reviews";

const share = z.number().gt(0).max(1);
const input = scopeInput.extend({
  by: z.array(columnName).min(1).max(3),
  measure: measureSchema.optional(),
  share: share.optional(),
  shareB: share.optional(),
  view: z.enum(["all", "top", "count", "classes"]).optional(),
});
type Args = z.infer<typeof input>;
type Settled = Args & Required<Pick<Args, "table" | "measure" | "share" | "shareB" | "view">>;

const THINGS = [
  /\b(customer|client)( name| id)?$|客户(名称)?$/,
  /\b(product|item|sku|vendor|supplier)( name)?$|(产品|商品|供应商)(名称)?$/,
];

function usualMeasure(schema: DatasetSchema, table: string): Measure {
  const [amount] = amountsOf(findTable(schema, table));
  return amount && namesMoney(amount.name) ? { fn: "sum", column: amount.name } : { fn: "count" };
}

/** An item is of class A if those before it fall short of the share, so A is the fewest that reach it. */
function ranked({ table, filters = [], allRows, by, measure, share, shareB }: Settled): Plan {
  const order = ['"amount" desc', ...by.map(inFormula)].join(", ");
  const [soFar, whole] = [
    `sum("amount") over (order by ${order} rows between unbounded preceding and current row)`,
    'sum("amount") over ()',
  ];
  const before = `round((${soFar} - "amount") / ${whole}, 9)`;
  return {
    table,
    allRows,
    filters: [...filters, { column: String(by[0]), op: "not_blank" }],
    groupBy: by.map((column) => ({ column })),
    measures: [
      { ...measure, show: undefined, as: "amount" },
      formula("share", `"amount" / ${whole}`, "percent"),
      formula("cumulative", `${soFar} / ${whole}`, "percent"),
      formula("class", `case when ${before} < ${share} then 'A' when ${before} < ${shareB} then 'B' else 'C' end`),
    ],
  };
}

function tallied(settled: Settled, byClass: boolean): Plan {
  const only = byClass ? "" : ` filter (where "class" = 'A')`;
  const all = (aggregate: string): string => (byClass ? `sum(${aggregate}) over ()` : aggregate);
  return {
    steps: [{ name: "ranked", ...ranked(settled) }],
    ...(byClass && { groupBy: [{ column: "class" }], sort: [{ column: "class" }] }),
    measures: [
      formula("items", `count(*)${only}`),
      formula("item_share", `"items" / ${all("count(*)")}`, "percent"),
      formula("total", `sum("amount")${only}`),
      formula("total_share", `"total" / ${all('sum("amount")')}`, "percent"),
    ],
  };
}

function propose(heard: Heard): Proposal[] {
  const earlier = earlierCall<Args>(heard, "pareto");
  const cut =
    heard.numbers.find(({ percent, value, op }) => percent && value > 0 && value <= 100 && !op) ??
    cuesOf(heard, "half").map((one) => ({ ...one, value: 50 }))[0];
  const [named, classes] = [cuesOf(heard, "pareto")[0], cuesOf(heard, "abc")[0]];
  const counts = heard.measures.filter(
    ({ measure }) =>
      measure.fn === "count_distinct" ||
      (measure.fn === "count" && /many|多少|几/i.test(heard.measures[0]?.text ?? "")),
  );
  const labels = ownColumns(heard).filter((one) => !isAmount(one) && one.role !== "date");
  const [counted] = cut ? counts : [];
  const subject = counted?.measure.column ? undefined : (labels.find(({ grouped }) => grouped) ?? labels[0]);
  const figure = measuresOf(heard).find((one) => one !== counted) ?? labels.find((one) => one !== subject && one.thing);
  if (
    !named &&
    !classes &&
    !(cut && (counted || subject)) &&
    !(earlier && (subject?.grouped || (figure && wordsOf(heard, "follow")[0]) || cut) && !heard.cues[0])
  )
    return [];
  const goesOn = named || (figure && (subject || counted)) ? undefined : earlier;
  const by = subject
    ? unique([subject.column, (subject.thing && subject.key) || subject.column])
    : counted?.measure.column
      ? [counted.measure.column]
      : goesOn?.by;
  const usual = firstNamed(findTable(heard.schema, heard.table).columns, ...THINGS)?.name;
  const measure =
    figure?.measure.fn === "avg" && !heard.measures.includes(figure)
      ? { ...figure.measure, fn: "sum" as const }
      : (figure?.measure ?? goesOn?.measure ?? usualMeasure(heard.schema, heard.table));
  const asksShare =
    cut && wordsOf(heard, "share:part").some(({ start }) => start < cut.start && start < (subject?.start ?? 0));
  const view =
    counted || asksShare
      ? "count"
      : classes && !wordsOf(heard, "which")[0] && !subject?.grouped
        ? "classes"
        : cut && !named && !goesOn
          ? "top"
          : goesOn?.view;
  const where = filtersOf(heard);
  const filters = mergeFilters(goesOn?.filters, where.value);
  const args = {
    table: heard.table,
    by: by ?? [usual],
    measure,
    share: cut ? cut.value / 100 : goesOn?.share,
    view,
    filters,
  };
  const label = msg("pareto-reading", {
    of: describeMeasure(measure),
    by: args.by[0] ?? "",
    share: args.share ?? 0.8,
    view,
    where: describeFilters(filters),
  });
  return [
    {
      args,
      label,
      guessed: !by,
      used: [
        ...heard.cues,
        cut,
        counted,
        subject,
        figure,
        ...where.used,
        ...heard.rankings.filter(({ desc, limit }) => desc && !limit),
      ],
    },
  ];
}

export const pareto = defineAnalysis({
  name: "pareto",
  description: "Cumulative share and ABC classes of by; how many make up share (0.8) of measure.",
  guide:
    "view all: each item with share, cumulative share and class, largest first. top: only the fewest that reach share (class A). count: one row with how many those are. classes: A, B (to shareB, 0.95) and C. Example: {by:['Customer'],measure:{fn:'sum',column:'Sales'},view:'count'}",
  input,
  arguments: [
    { name: "measure", type: "measure", label: { en: "Of", zh: "指标" } },
    { name: "by", type: "columns", label: { en: "By", zh: "对象" } },
    { name: "share", type: "percent", label: { en: "A up to", zh: "A 类累计至" } },
    { name: "shareB", type: "percent", label: { en: "B up to", zh: "B 类累计至" } },
    {
      name: "view",
      type: "choice",
      label: { en: "Show", zh: "显示" },
      options: {
        all: { en: "all", zh: "全部" },
        top: { en: "class A", zh: "A 类" },
        count: { en: "how many", zh: "个数" },
        classes: { en: "the classes", zh: "分类汇总" },
      },
    },
  ],
  fits: ({ tables }) =>
    tables.some(({ rowCount, columns }) => rowCount !== 1 && columns.some(({ type }) => type === "text")),
  settle(args, schema): Settled {
    const scope = bindScope(schema, args, [...args.by, args.measure?.column]);
    const table = scope.table.name;
    const { measure = usualMeasure(schema, table), share = 0.8, shareB = 0.95, view = "all" } = args;
    // Distinct counts add up over the items if each thing has one item, as an order has one customer.
    if (!isAdditive(bindMeasure(scope, measure)) && (measure.fn !== "count_distinct" || measure.per))
      throw badInput(msg("show-needs-additive", { show: "pareto" }));
    return {
      ...args,
      table,
      by: args.by.map((name) => fieldOf(scope, name).name),
      measure,
      share,
      shareB: Math.max(share, shareB),
      view,
    };
  },
  plan(settled) {
    const { view, by } = settled;
    if (view === "count" || view === "classes") return tallied(settled, view === "classes");
    const sort = [{ measure: 0, desc: true }, ...by.map((column) => ({ column }))];
    return { ...ranked(settled), sort, having: view === "top" ? [{ measure: 3, op: "eq", value: "A" }] : undefined };
  },
  async present(computed, settled, context) {
    const { ask, schema, dataset } = context;
    const { view, by, share } = settled;
    const [figures, of] = [figuresOf(computed), describeMeasure(settled.measure)];
    const [top] = (view === "count" || view === "classes" ? figures : figuresOf(await ask(tallied(settled, false))))
      .lines;
    if (!top || !(top.number("total") > 0 && top.number("total_share") > 0))
      throw badInput(msg("pareto-no-total", { of }));
    const column = String(by[0]);
    const heading = (name: "share" | "cumulative" | "class" | "items" | "item_share") =>
      msg("pareto-heading", { name, column });
    const headings = {
      amount: of,
      total: of,
      total_share: heading("share"),
      ...Object.fromEntries(
        (["share", "cumulative", "class", "items", "item_share"] as const).map((name) => [name, heading(name)]),
      ),
    };
    const x = figures.keys[0]?.name;
    const chart =
      view === "count"
        ? null
        : view === "classes"
          ? { kind: "bar" as const, x, y: ["item_share", "total_share"] }
          : { kind: "pareto" as const, x, y: [figures.named("amount")] };
    const shown = figures.shown(headings, chart);
    const all = Math.round(top.number("items") / top.number("item_share"));
    const whole = top.number("total") / top.number("total_share");
    const [first] = figures.lines;
    const rest =
      view === "classes"
        ? figures.lines.slice(1).map((line) =>
            msg("pareto-class", {
              name: String(line.keys[0]),
              items: line.number("items"),
              share: line.number("total_share"),
            }),
          )
        : [];
    const blanks = profileOf(dataset, fieldOf(bindScope(schema, settled), column))?.blanks;
    const leads =
      chart?.kind === "pareto" && first
        ? [msg("pareto-first", { name: first.name, share: first.number("share") })]
        : [];
    const columns = shown.columns.map((one) =>
      one.name === figures.named("amount") && (view === "top" || computed.rowCount > computed.rows.length)
        ? { ...one, whole }
        : one,
    );
    return {
      ...shown,
      columns,
      population: await basedOn(settled, context),
      summary: [
        msg("pareto-few", {
          few: top.number("items"),
          all,
          column,
          of,
          share,
          reached: top.number("total_share"),
        }),
        ...leads,
        ...rest,
      ],
      notes: [...shown.notes, ...(blanks ? [msg("pareto-blanks", { column })] : [])],
    };
  },
  review: reviewPareto,
  asking: {
    triggers: {
      pareto:
        "pareto 80/20 80-20 cumulative_share cumulative_percentage cumulative_percent 帕累托 二八 二八法则 累计占比 累积占比 累计百分比",
      abc: "abc",
      makes:
        "make_up made_up account_for contribute generate drive bring bring_in produce represent cover reach take_to_reach 贡献 占 占到 占了 构成 带来 创造 产生 达到",
    },
    cues: { half: "half 一半", filler: "classification classify class rule principle need needed 分类 法则" },
    implies: "share:part|fn:sum|by|show:running_total|sort|order:desc|first|chart:pareto|generic:kind",
    propose,
    starter({ tables }) {
      const [question] = tables.flatMap((table) => {
        const [things, [amount]] = [firstNamed(table.columns, ...THINGS), amountsOf(table)];
        return things && amount && namesMoney(amount.name) && table.rowCount > 50
          ? msg("pareto-starter", { of: amount.name, by: things.name })
          : [];
      });
      return question;
    },
  },
});
