import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import { FORMULA_FUNCTIONS } from "@/lib/query/bind/formula-functions";

/** A part of the manual of `query`. Where there is no room for all, `cues` are the words of questions that need it. */
export type Topic = { text: string; cues: string; fits?(schema: DatasetSchema): boolean };

/** Calls on a lending library: loans (Member ID, Genre, Lent, Returned, Fee), members, and goals by Genre and Month. */
export const EXAMPLES = {
  steps: {
    steps: [
      {
        name: "each",
        table: "loans",
        groupBy: [{ column: "Member ID" }],
        measures: [
          { fn: "sum", column: "Fee", as: "paid" },
          { fn: "count", filters: [{ column: "Genre", op: "eq", value: "poetry" }], as: "poetry" },
        ],
      },
    ],
    table: "each",
    filters: [{ column: "poetry", op: "gt", value: 0 }],
    measures: [{ fn: "median", column: "paid" }],
  },
  anti: {
    steps: [{ name: "late", table: "loans", filters: [{ column: "Fee", op: "gt", value: 0 }] }],
    table: "members",
    join: [{ table: "late", kind: "anti", on: [{ left: "Member ID", right: "Member ID" }] }],
    select: ["Name"],
  },
  figure: {
    steps: [{ name: "usual", table: "loans", measures: [{ fn: "avg", column: "Fee", as: "mean" }] }],
    table: "loans",
    join: [{ table: "usual" }],
    filters: [{ column: "Fee", op: "gt", otherColumn: "mean" }],
  },
  sideBySide: {
    steps: [
      {
        name: "a",
        table: "loans",
        groupBy: [{ column: "Lent", grain: "month" }],
        measures: [{ fn: "count", as: "done" }],
      },
      {
        name: "b",
        table: "goals",
        groupBy: [{ column: "Month", grain: "month" }],
        measures: [{ fn: "sum", column: "Goal", as: "goal" }],
      },
    ],
    table: "b",
    join: [{ table: "a", on: [{ left: "Month", right: "Lent" }] }],
    calculated: [{ name: "reached", formula: "coalesce(done, 0) / goal", format: "percent" }],
    select: ["Month", "done", "goal", "reached"],
  },
  formula: {
    table: "loans",
    calculated: [{ name: "length", formula: "case when Returned - Lent > 21 then 'long' else 'short' end" }],
    groupBy: [{ column: "length" }],
    measures: [{ fn: "formula", formula: 'sum(Fee) / count(distinct "Member ID")', as: "fee per member" }],
  },
  cleaning: {
    table: "loans",
    clean: [{ op: "dedupe" }, { op: "split", column: "Genre", separator: "/", as: ["kind", "topic"] }],
    groupBy: [{ column: "kind" }],
  },
} satisfies Record<string, Plan>;

const example = (name: keyof typeof EXAMPLES): string => JSON.stringify(EXAMPLES[name]);
const hasSeveralTables = ({ tables }: DatasetSchema): boolean => tables.length > 1;

export const TOPICS: Topic[] = [
  {
    cues: "each only both never least ever average median first repeat top 每个 平均 只有 从没 既有 首次 至少",
    text: `Steps: steps is a list of named plans, each with any fields of query but chart, pivot, totals and test. Later steps and the plan itself use them as tables, so give each its table. A step's columns are its groups (under the name that groupBy used, also with a grain, unless the group has as), its measures (name them with as) or its select; with none of these, all its columns. Use steps for an aggregate of an aggregate, or to test groups (both, only, never: count with a measure's filters, then filter on the counts). Median paid by members who borrowed poetry: ${example("steps")}`,
  },
  {
    cues: "formula case split band bucket between days ratio difference minus 计算 分成 拆开 天数 差额 比率",
    text: `Formulas: calculated adds columns to each row, for use anywhere in the plan and in later formulas. A measure with fn formula is written over aggregates and earlier measures. Both are SQL expressions with no subquery: "Two Words" for names, 'text', date '2024-01-31', case, in, like, between, is null, ||, cast, interval 3 month, filter (where …), over (partition by … order by …). Division is exact, and blank for zero; date - date is days. Leave shares as fractions, with format percent; don't round. To filter on an expression, calculate it first. ${example("formula")}`,
  },
  {
    cues: "text extract replace lower domain rank cumulative previous 提取 替换 排名 累计",
    text: `Functions: ${FORMULA_FUNCTIONS.join(" ")}. As in DuckDB, but regexp_replace always replaces every match, and date_add is (unit, count, date). date_diff(unit, from, to) counts boundaries. A window in calculated sees the rows that pass the other filters, and can itself be filtered on; in a measure it runs over the groups: sum(sum(Fee)) over ().`,
  },
  {
    cues: "join without missing never both not neither any than 没有 不在 缺少 同时 哪些",
    text: `Joins: join adds a table or a step. In on, left is a column or formula of the rows so far, right one of the joined table; op defaults to eq. kind left (default), inner or full adds its columns: say table.column where both have the name, and give as to a table that is there twice. Columns of one name that are joined on become one, so a full join of two steps is their union. semi keeps rows with a match and anti rows with none; neither adds columns or repeats rows. Members who never paid a fee: ${example("anti")}
With no on, a one-row step gives its figures to every row: ${example("figure")}`,
  },
  {
    cues: "target budget plan actual versus vs against 目标 预算 实际 对比",
    fits: hasSeveralTables,
    text: `Several tables: where "a.x refers to b.y", a plan on a can name b's columns (b.column) with no join, through any chain of keys, so set table to the one with the most detail. If two keys or chains lead to the same table, or a key points at its own table, write the joins yourself. A plan on b can filter on a's columns, which keeps the rows of b that have such a row. Things with no rows appear only if you start from their own table and join a step to it. Group things by their key as well as their name. Two tables of amounts are each summed in a step, then joined; mind their units: ${example("sideBySide")}`,
  },
  {
    cues: "above below average than contain blank weekday 高于 低于 包含 为空",
    text: `Filters: text matches in any case; contains, starts_with and ends_with take parts. ne and not_in keep blanks. between is inclusive. On dates any op takes a day or a period (2024, 2024-H1, 2024-03), and an upper bound takes in all of it; relative periods count from the data's last date. In place of value: otherColumn, or aggregate (that column's avg, median, min or max over the rows that pass the other filters). part compares a date's weekday, month_of_year or hour_of_day as a number. You can't see how values are spelled: if they may be in another language than the question, send both, as {"op":"in","values":["猫","cat"]}; those that match are used.`,
  },
  {
    cues: "percentile quartile share percent rate growth cumulative total more whether did 分位 占比 比例 增长 同比 环比 累计 超过 是否",
    text: `Measures: count with no column counts rows. percentile takes p from 0 to 100. filters apply to that measure alone, so two periods can stand side by side. per with perFn count_distinct divides by the number of values. show adds a column named show_name: share (of the total, before having and limit), running_total, moving_avg, change, change_pct, yoy, yoy_pct; the last four need a time grain or one period filter, and fetch the earlier period by themselves. having keeps groups: [{"measure":0,"op":"gt","value":3}], where measure is an index into measures, as in sort and test. test answers yes or no: {"measure":0,"op":"gte","value":1}, or otherMeasure in place of value.`,
  },
  {
    cues: "top highest lowest second total subtotal pivot fiscal distinct duplicate 最高 最低 合计 小计 透视 财年 去重",
    text: `Layout: sort is ascending unless desc. limit keeps ties, so add a second sort to break them; limitPer applies it within each value of a group; nth gives only that place. distinct drops repeats of the selected columns, or of whole rows. pivot names a group whose values become columns. totals adds totals and subtotals. Grains fiscal_year and fiscal_quarter follow the dataset's fiscal year; for another first month, group by date_trunc('year', Day - interval 3 month) + interval 3 month (April). bins or binWidth cuts a number.`,
  },
  {
    cues: "clean duplicate dedupe spelling merge replace fill split extract bucket rename hide drop lookup 清洗 去重 重复 写法 合并 替换 填充 拆 提取 分档 改名 隐藏 删除",
    text: `Cleaning: clean lists changes to the plan's table, made before all else. The user gets a button to keep them, so to clean a table send clean alone. Each has an op: dedupe (whole rows, or by columns; keep first, last or repeated, in the order of column); merge (the spellings of column, which the user reviews: give no values); replace (column, values or filters, value); fill (column, value); split (column, separator, as: names); unlist (column, separator: a row per item); extract (column, as, part: domain, number, or before, after, first, last, pattern with value); bucket (column, as, buckets: [{name, under or upTo}], the last with no bound); formula (as, formula); rename (column, as); retype (column, type); hide (columns); drop (filters); lookup (column, from, match, columns). ${example("cleaning")}`,
  },
  {
    cues: "sql union recursive",
    fits: ({ kind }) => kind === "duckdb",
    text: `SQL: a plan gives the user editable chips, so use SQL only for what no plan can say, and then as one step, {"name":"x","sql":"select …"}, or with run_sql. Alias each figure, and give periods by date_trunc. Where the statement doesn't show what a column is, state it: "columns":[{"name":"hit","role":"measure","format":"percent","label":"Hit rate"}].`,
  },
  {
    cues: "",
    text: "Answer with one call whose result is exactly what was asked: one row for a single figure, the names as well as the keys of things, and no rows that were not asked for. Take the usual reading rather than ask. An Error reply says what to mend; nothing else tells how a call went.",
  },
];
