import { z } from "zod";

import { rule } from "@/lib/base/input-problems";

import { AGGREGATES } from "./functions";
import { COMPARISONS, OPS } from "./operators";

import { TIME_GRAINS } from "./periods";

// Flat on purpose: small models and several servers can't follow `oneOf` or `$ref`.

export const FNS = [...AGGREGATES, "rate", "metric", "formula"] as const;
export const TIME_PARTS = ["hour_of_day", "weekday", "month_of_year"] as const;
export const GRAINS = [...TIME_GRAINS, ...TIME_PARTS] as const;
/** By the dataset's `fiscalYearStart`. Their groups are years and quarters with a `fiscalStart`. */
export const FISCAL_GRAINS = ["fiscal_quarter", "fiscal_year"] as const;
export const JOIN_KINDS = ["left", "inner", "full", "semi", "anti"] as const;
/** `change` is on the previous period (环比), `yoy` on the same period last year (同比). */
export const SHOWS = ["share", "running_total", "moving_avg", "change", "change_pct", "yoy", "yoy_pct"] as const;
export const CHART_KINDS = [
  "bar",
  "line",
  "area",
  "scatter",
  "histogram",
  "pie",
  "heatmap",
  "combo",
  "pareto",
  "waterfall",
  "funnel",
  "box",
  "cohort",
  "map",
  "table",
] as const;
export const UNITS = ["K", "M", "B", "万", "亿"] as const;

/** An object whose error for an unknown field says which fields there are. */
function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? rule(
            `Unknown field ${issue.keys.join(", ")}. The fields are: ${known}`,
            `没有 ${issue.keys.join("、")} 字段。可用字段：${known}`,
          )
        : undefined,
  });
}

const name = z.string().min(1).max(500);
const scalar = z.union([z.string().max(2000), z.number(), z.boolean()]);
const count = z.number().int().positive();
/** An SQL expression, with the functions of ./functions.ts and no subquery. */
const formula = z.string().min(1).max(2000);
/** How a formula's value is shown, where its name and columns don't say. */
const format = z.enum(["percent", "plain"]).optional();

/** How a column is cut into groups: by periods, or into bins. */
const cutSchema = fields({
  grain: z.enum(GRAINS).optional(),
  /** The month in which its years begin, if not January. */
  fiscalStart: count.max(12).optional(),
  binWidth: z.number().positive().optional(),
  /** Open-ended bins: all values under `under` share the bin just below it, and all from `from` on share that one. */
  tails: fields({ under: z.number().optional(), from: z.number().optional() }).optional(),
});

export const filterSchema = fields({
  column: name,
  op: z.enum(OPS),
  /**
   * On a date column, a period: 2024, 2024-Q1, 2024-03 or 2024-03-15. The op `period` also takes symbolic ones, resolved
   * against the data: latest_month, previous_month, last_3_months, year_to_date, and the same for other grains.
   */
  value: scalar.optional(),
  /** For `in`, `not_in` and `between`, whose bounds are inclusive. */
  values: z.array(scalar).max(1000).optional(),
  /** In place of a value: another column of the same row. */
  otherColumn: name.optional(),
  /** In place of a value: this aggregate of the column itself, over the rows that pass the other filters. */
  aggregate: z.enum(["avg", "median", "min", "max"]).optional(),
  /** In place of values: those of this column in an earlier result, or in its first `top` rows. */
  result: name.optional(),
  top: count.optional(),
  /** In place of values: the rows of a step. `column`, then each of `also`, is cut and compared as its columns are. */
  among: fields({ step: name, also: z.array(name).max(2000).optional() }).optional(),
  /** Compares this part of a date, as a number: Monday and January are 1. */
  part: z.enum(TIME_PARTS).optional(),
  /**
   * For a value that was clicked rather than typed: it is a group's cell, and is compared letter for letter with the
   * column as that group cut it. Such a filter `narrows`.
   */
  key: cutSchema.optional(),
  /** Only takes rows away: it neither replaces the default filter nor moves an aggregate that another filter uses. */
  narrows: z.boolean().optional(),
  /** Filters with the same number are alternatives; all others must hold together. */
  or: z.number().int().optional(),
});

const groupSchema = fields({
  column: name,
  grain: z.enum([...GRAINS, ...FISCAL_GRAINS]).optional(),
  /** Cuts a number column into about this many round bins, or into bins of `binWidth`. */
  bins: count.max(200).optional(),
  binWidth: z.number().positive().optional(),
});

export const measureSchema = fields({
  /** `rate` is the share of rows that pass the measure's `filters`. `metric` names a stored metric in `column`. */
  fn: z.enum(FNS),
  column: name.optional(),
  /** For `formula`: an expression over aggregates, such as sum(a) - sum(b). */
  formula: formula.optional(),
  format,
  /** For `percentile`, from 0 to 100. */
  p: z.number().min(0).max(100).optional(),
  filters: z.array(filterSchema).max(20).optional(),
  /** Divides by the sum of this column: a ratio of sums. */
  per: name.optional(),
  /** Divides instead by the number of distinct values of `per` (sales per order), or of its periods that have rows. */
  perFn: z.enum(["sum", "count_distinct", ...TIME_GRAINS]).optional(),
  /** Adds a column derived from the measure, after it. */
  show: z.enum(SHOWS).optional(),
  /** The periods in a moving average. */
  window: count.max(366).optional(),
  as: name.optional(),
});

/** A column computed per row. A window sees the rows that pass the filters on other columns, as in SQL. */
export const calculatedSchema = fields({ name, formula, format });

const joinSchema = fields({
  table: name,
  /** Its name in `table.column`, for a table that is there twice. */
  as: name.optional(),
  /** `semi` keeps the rows that have a match and `anti` those that have none; neither adds columns. */
  kind: z.enum(JOIN_KINDS).optional(),
  /** Each side is a column or a formula. With none, every row meets every row, as those of a one-row step should. */
  on: z
    .array(fields({ left: formula, right: formula, op: z.enum(COMPARISONS).optional() }))
    .max(10)
    .optional(),
});

export const CLEAN_OPS = [
  "dedupe",
  "merge",
  "replace",
  "fill",
  "split",
  "unlist",
  "extract",
  "bucket",
  "formula",
  "rename",
  "retype",
  "hide",
  "drop",
  "lookup",
] as const;
export const TEXT_PARTS = ["domain", "before", "after", "first", "last", "number", "pattern"] as const;

const spelling = z.string().max(2000);

/** One change to a table, for a single question or in its recipe. docs/reference/cleaning.md says what each `op` takes. */
export const cleanStepSchema = fields({
  op: z.enum(CLEAN_OPS),
  /** For `dedupe`, the column whose order says which row is the first. */
  column: name.optional(),
  /** The key of `dedupe`, which is otherwise the whole row; the columns to `hide` or to `lookup`. */
  columns: z.array(name).max(2000).optional(),
  /** The names of the columns that it makes. */
  as: z.array(name).max(20).optional(),
  /** `repeated` keeps every row that has a twin, to look at them. */
  keep: z.enum(["first", "last", "repeated"]).optional(),
  /** What the user has agreed to merge. Until there are any, `merge` asks. */
  spellings: z
    .array(fields({ name: spelling.min(1), values: z.array(spelling).max(1000) }))
    .max(20_000)
    .optional(),
  /** Spellings that the user has seen and left alone. */
  apart: z.array(spelling).max(50_000).optional(),
  /** What `replace` replaces, unless `filters` say in which rows. */
  values: z.array(scalar).max(1000).optional(),
  /** Without it, `replace` gives a blank, and `fill` the value above. For `extract`, a separator, length or pattern. */
  value: scalar.optional(),
  separator: z.string().min(1).max(20).optional(),
  part: z.enum(TEXT_PARTS).optional(),
  /** A number falls in the first that it fits, and one with no bound takes the rest. */
  buckets: z
    .array(fields({ name, under: z.number().optional(), upTo: z.number().optional() }))
    .max(50)
    .optional(),
  formula: formula.optional(),
  type: z.enum(["text", "number", "integer", "date", "datetime"]).optional(),
  filters: z.array(filterSchema).max(20).optional(),
  /** For `lookup`: the other table, and its column that `column` matches. */
  from: name.optional(),
  match: name.optional(),
  off: z.boolean().optional(),
});
export const cleanStepsSchema = z.array(cleanStepSchema).max(50);

/** `measure` is an index into `measures`, the first by default. For one that shows a change, it means the change. */
const measureIndex = z
  .number(rule("must be an index into measures, from 0", "应为 measures 中的序号，从 0 开始"))
  .int()
  .min(0)
  .optional();
const condition = fields({ measure: measureIndex, op: z.enum(COMPARISONS), value: scalar });

/** The rows that a plan gives, which is all that a step needs. */
const rowsShape = {
  table: name.optional(),
  /** Changes to the table, made before anything else reads it. */
  clean: cleanStepsSchema.optional(),
  join: z.array(joinSchema).max(10).optional(),
  calculated: z.array(calculatedSchema).max(20).optional(),
  filters: z.array(filterSchema).max(50).optional(),
  groupBy: z.array(groupSchema).max(6).optional(),
  measures: z.array(measureSchema).max(30).optional(),
  /** Columns to list, in a plan with no groups or measures. */
  select: z.array(name).max(2000).optional(),
  distinct: z.boolean().optional(),
  having: z.array(condition).max(10).optional(),
  /** By a column, or else by a measure. */
  sort: z
    .array(fields({ column: name.optional(), measure: measureIndex, desc: z.boolean().optional() }))
    .max(6)
    .optional(),
  /** In a ranking, rows tied with the last one are kept. */
  limit: count.optional(),
  /** In place of `limit`: only the rows in this place of the ranking, where tied rows share a place. */
  nth: count.optional(),
  /** Applies `limit` within each value of this column. */
  limitPer: name.optional(),
  /** Leaves out the dataset's default filters. */
  allRows: z.boolean().optional(),
};

/** What a column of an SQL statement is, where the statement does not tell. */
export const statedColumnSchema = fields({
  name,
  role: z.enum(["group", "measure"]).optional(),
  format,
  /** The table's column whose unit it has. */
  source: name.optional(),
  label: name.optional(),
  ...cutSchema.shape,
});

/** A named plan or SQL statement, which later steps and the plan itself use as a table. */
export const stepSchema = fields({
  name,
  sql: z.string().min(1).max(50_000).optional(),
  columns: z.array(statedColumnSchema).max(2000).optional(),
  /** A result's plan has `true` where its statement's outer query groups. `false` then gives the rows that it groups. */
  grouped: z.boolean().optional(),
  /** The call whose SQL this began as. It is only kept, as the way back to that call's chips. */
  editOf: z.object({ tool: name, args: z.unknown() }).optional(),
  /** It needs all time (a first order, who was employed), so a board's period narrows only what is built on it. */
  history: z.boolean().optional(),
  /** No part of a board's filter reaches it: a customer's first order is the first in any region. */
  unfiltered: z.boolean().optional(),
  /** Date columns of `table`. The step is a column `day` with each day from their first to their last, or to today. */
  calendar: z.array(name).min(1).max(10).optional(),
  ...rowsShape,
});

export const planSchema = fields({
  steps: z.array(stepSchema).max(20).optional(),
  ...rowsShape,
  /** Adds the figures of all rows, and with several groups those of each value of the first. */
  totals: z.boolean().optional(),
  /** A group column whose values become columns. */
  pivot: name.optional(),
  /** Makes the answer yes or no, by comparing a measure with `value` or with the measure `otherMeasure`. */
  test: condition.extend({ value: scalar.optional(), otherMeasure: measureIndex }).optional(),
  /** A wish for the chart; `color` and `facet` name columns of the plan. */
  chart: fields({
    kind: z.enum(CHART_KINDS).optional(),
    color: name.optional(),
    facet: name.optional(),
    stacked: z.boolean().optional(),
    /** Stacks to 100%. */
    percent: z.boolean().optional(),
    horizontal: z.boolean().optional(),
    /** The result's column of goals, or one goal for all. `false` draws a column named as a goal like any other. */
    target: z.union([name, z.number(), z.literal(false)]).optional(),
    /** A level line at this figure of the values drawn. */
    line: z.enum(["average", "median"]).optional(),
    /** For the table. */
    shade: z.boolean().optional(),
    unit: z.enum(UNITS).optional(),
  }).optional(),
});

export type Plan = z.infer<typeof planSchema>;
export type PlanStep = z.infer<typeof stepSchema>;
export type StatedColumn = z.infer<typeof statedColumnSchema>;
export type CleanStep = z.infer<typeof cleanStepSchema>;
export type Spellings = NonNullable<CleanStep["spellings"]>;
export type Join = z.infer<typeof joinSchema>;
export type Calculated = z.infer<typeof calculatedSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type Cut = z.infer<typeof cutSchema>;
export type Group = z.infer<typeof groupSchema>;
export type Measure = z.infer<typeof measureSchema>;
export type Show = (typeof SHOWS)[number];
export type Grain = (typeof GRAINS)[number];
