import type { Drawing } from "@/lib/answer/drawing";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { DAY, timeOf } from "@/lib/plan/periods";
import type { Filter, Group, Measure, Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import type { Scope } from "@/lib/query/bind/scope";
import type { RunContext } from "@/lib/query/context";
import { preparePlan } from "../query";
import type { Run } from "../tool";
import { figure, statColumn } from "./study/present";
import { ownerOf } from "./study/row-facts";
import { studyRun } from "./study/study";

type Rows = Pick<Plan, "table" | "filters" | "allRows">;

const BINS = 20;

/** The chart of how many rows, or orders where the field is an order's, fall in each bin or period. */
export async function distribution(
  rows: Rows,
  field: Field,
  group: Group,
  schema: DatasetSchema,
  context: RunContext,
): Promise<Drawing> {
  const measures: Measure[] = [{ fn: "count", column: ownerOf(field) && field.name }];
  const counted = await (await preparePlan({ ...rows, groupBy: [group], measures }, schema))(context);
  const { chart, notes, chartData = { columns: counted.columns, rows: counted.rows } } = counted;
  return { chart, chartData, notes };
}

export function binsOf({ name }: Field): Group {
  return { column: name, bins: BINS };
}

function periodsOf({ name }: Field, days: number): Group {
  if (days > 4000) return { column: name, grain: "year" };
  return { column: name, grain: days > 120 ? "month" : "day" };
}

/** A column's commonest values or, for numbers and dates, its statistics and its distribution. */
export async function profileColumn(scope: Scope, rows: Rows, field: Field): Promise<Run> {
  const { schema } = scope;
  const column = field.name;
  if (!isNumeric(field) && !isTemporal(field)) {
    const measures: Measure[] = [{ fn: "count", show: "share" }];
    return preparePlan({ ...rows, groupBy: [{ column }], measures, sort: [{ measure: 0, desc: true }] }, schema);
  }
  const per = ownerOf(field);
  const blank: Filter = { column, op: "blank" };
  const ofNumbers: Measure[] = [
    { fn: "avg", column },
    { fn: "stddev", column },
    ...[25, 50, 75].map((p): Measure => (p === 50 ? { fn: "median", column } : { fn: "percentile", column, p })),
  ];
  const measures: Measure[] = [
    { fn: "count", column },
    { fn: per ? "count_distinct" : "count", column: per?.name, filters: [blank], as: "blanks" },
    { fn: "min", column },
    { fn: "max", column },
    ...(isNumeric(field) ? ofNumbers : []),
  ];
  const statistics = await preparePlan({ ...rows, measures }, schema);
  return studyRun(scope, [field], async ({ context, population }) => {
    const { plan: _, ...computed } = await statistics(context);
    const [cells = []] = computed.rows;
    if (!cells[0]) return { ...computed, summary: [msg("profile-no-values", { column })] };
    const [, , min, max, mean, , low, median, high] = computed.columns.map((style, at) =>
      figure(cells[at] ?? null, style),
    );
    const group = isNumeric(field)
      ? binsOf(field)
      : periodsOf(field, (timeOf(String(cells[3])) - timeOf(String(cells[2]))) / DAY);
    const drawing = await distribution(rows, field, group, schema, context);
    return {
      ...computed,
      ...drawing,
      notes: [...computed.notes, ...drawing.notes],
      columns: computed.columns.map((one) => (one.name === "blanks" ? statColumn("blanks", one) : one)),
      population: population.wording(),
      summary: [
        msg("profile-range", {
          column,
          filled: Number(cells[0]),
          blanks: Number(cells[1]),
          min,
          max,
        }),
        ...(mean && low && median && high ? [msg("profile-centre", { mean, low, median, high })] : []),
      ],
    };
  });
}
