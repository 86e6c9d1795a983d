import { uniqueByContent } from "@/lib/base/lists";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { parsePeriod, parseSymbolicPeriod } from "@/lib/plan/periods";
import type { Filter, Group, Measure, Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal, spacedName } from "@/lib/present/column-kind";

// Lists of what is known to be safe, so that whatever a plan learns to say later is withheld until it is listed here.
const PLAN_PARTS =
  "table calculated filters groupBy measures having sort limit nth limitPer pivot chart allRows totals".split(" ");
const MEASURE_PARTS = "fn column p filters per perFn show window as".split(" ");
const OF_MANY = ["count", "count_distinct", "sum", "avg", "median", "stddev", "rate", "percentile"];

const PERSON =
  /^(?:(?:employee|emp|staff|worker|person|user|respondent|customer|client|patient|student|member)\b ?|员工|职工|人员|用户|客户|学生|会员)/;
const OWN_ID = /^(id|no|num|number|code|key|email|编号|编码|工号|学号)$/;
const OWN_NAME = /^((full )?name|姓名|名字|)$/;

/** The rows that a figure is computed from. Only those with something in `amounts` tell on it. */
export type Population = Pick<Plan, "table" | "calculated" | "allRows"> & { filters: Filter[]; amounts: string[] };

function holdsOnly(object: object, known: string[]): boolean {
  return Object.entries(object).every(
    ([key, value]) => known.includes(key) || !value || (Array.isArray(value) && value.length === 0),
  );
}

/** The column that tells people apart, where one may have several rows. */
export function personColumn({ name: table, columns }: TableSchema, { meanings }: DatasetSchema): string | undefined {
  const named = (pattern: RegExp, prefixed: boolean): string | undefined =>
    columns.find(
      ({ name }) => PERSON.test(spacedName(name)) === prefixed && pattern.test(spacedName(name).replace(PERSON, "")),
    )?.name;
  const said = meanings.roles.find((role) => role.table === table && role.role === "name")?.column;
  // A bare ID may number the rows, so a name is trusted before it.
  return (
    said ??
    named(OWN_ID, true) ??
    named(/^(工号|学号)$/, false) ??
    named(OWN_NAME, true) ??
    named(OWN_NAME, false) ??
    named(OWN_ID, false)
  );
}

/** For each measure, the sets of rows that it speaks of. Undefined where a figure may be one person's own, or can't be traced. */
export function populationsOf(plan: Plan, table: TableSchema, { meanings }: DatasetSchema): Population[][] | undefined {
  // The rows of a saved table may all be one person's.
  if (table.saved || !plan.measures?.length || !holdsOnly(plan, PLAN_PARTS)) return undefined;
  const found = plan.measures.map((asked): Population[] | undefined => {
    const metric =
      asked.fn === "metric"
        ? meanings.metrics.find(({ name }) => name.toLowerCase() === asked.column?.toLowerCase())
        : undefined;
    const measure: Measure = metric?.measure ?? asked;
    const { fn, column, per, perFn = "sum", p = 50 } = measure;
    if (
      !OF_MANY.includes(fn) ||
      p < 25 ||
      p > 75 ||
      !holdsOnly(measure, MEASURE_PARTS) ||
      !holdsOnly(asked, MEASURE_PARTS)
    )
      return undefined;
    const own = [...(metric?.measure.filters ?? []), ...(asked.filters ?? [])];
    if (fn === "rate" && column && own.length === 0) own.push({ column, op: "eq", value: true });
    const calculated = uniqueByContent([...(plan.calculated ?? []), ...(metric?.calculated ?? [])]);
    const all = { table: table.name, calculated, allRows: plan.allRows, filters: plan.filters ?? [], amounts: [] };
    const counts = ["count", "count_distinct", "rate"].includes(fn);
    const amounts = [!counts && column, perFn === "sum" && per].filter((name) => typeof name === "string");
    // Numbers of alternatives are a list's own, so the two lists' are kept apart.
    const filters = [
      ...all.filters,
      ...own.map((filter) => (filter.or === undefined ? filter : { ...filter, or: filter.or + 1e6 })),
    ];
    return uniqueByContent([all, { ...all, filters, amounts }]);
  });
  return found.every((each) => each !== undefined) ? found : undefined;
}

/** The grouping from which a filter picks whole groups, if there is one. */
export function groupingOf(
  { column, op, value, or, part, key, aggregate, otherColumn }: Filter,
  table: TableSchema,
): Group | undefined {
  if (or !== undefined || aggregate || otherColumn) return undefined;
  if (part ?? key?.grain ?? key?.binWidth) return { column, grain: part ?? key?.grain, binWidth: key?.binWidth };
  const known = table.columns.find(({ name }) => name === column) ?? { type: "text" };
  if (op === "period") {
    const typed = String(value);
    const grain = (parsePeriod(typed) ?? parseSymbolicPeriod(typed)?.(0))?.step.grain;
    return grain && { column, grain };
  }
  return ["eq", "ne", "in", "not_in"].includes(op) &&
    !isTemporal(known) &&
    !(isNumeric(known) && op !== "eq" && op !== "in")
    ? { column }
    : undefined;
}
