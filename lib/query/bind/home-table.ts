import type { DatasetSchema } from "@/lib/datasets/dataset";
import { ignoresRepeats } from "@/lib/plan/functions";
import type { Measure, Plan } from "@/lib/plan/plan";
import { childRelations, parentChains } from "./links";
import { findMetric } from "./measure";
import { columnsNamed, findTable } from "./names";

/**
 * The table whose rows a plan aggregates. Where all its measures are of one table, that is the one to start from,
 * even if the plan names a related one: from there, no join repeats a row.
 */
function homeTable(schema: DatasetSchema, { table, join, measures = [], calculated }: Plan): string | undefined {
  const asked = table === undefined ? undefined : findTable(schema, table);
  if (schema.tables.length === 1 || calculated?.length || join?.length) return asked?.name;
  const homeOf = ({ fn, column }: Measure): string | undefined => {
    if (fn === "metric") return findMetric(schema, column).table;
    if (column === undefined || fn === "rate" || (asked && columnsNamed(schema, [asked], column).length > 0))
      return undefined;
    const [found, another] = columnsNamed(schema, schema.tables, column);
    // "How many distinct countries ordered?" is about the orders, and repeats do it no harm.
    const above = found && parentChains(schema, asked?.name ?? "").has(found.table.name);
    return another || (ignoresRepeats(fn) && (above || !asked)) ? undefined : found?.table.name;
  };
  const [home, ...others] = new Set(measures.map(homeOf));
  if (!home || others.length > 0) return asked?.name;
  if (!asked) return home;
  const related =
    parentChains(schema, home).has(asked.name) ||
    childRelations(schema, home).some(({ from }) => from.table === asked.name);
  return related ? home : asked.name;
}

const NAMING_FIELDS = ["column", "otherColumn", "per", "limitPer", "pivot", "color", "facet"];

/** The plan on its home table. A name that both tables have still means the column of the table that was asked for. */
export function onHomeTable(schema: DatasetSchema, plan: Plan): Plan {
  const table = homeTable(schema, plan);
  if (table === undefined || plan.table === undefined) return { ...plan, table };
  const asked = findTable(schema, plan.table);
  if (asked.name === table) return { ...plan, table };
  const qualified = (name: string): string => {
    const [own] = columnsNamed(schema, [asked], name);
    return own ? `${asked.name}.${own.column.name}` : name;
  };
  return JSON.parse(JSON.stringify({ ...plan, table }), function (this: Partial<Measure>, key, value) {
    return NAMING_FIELDS.includes(key) && this.fn !== "metric" ? qualified(value) : value;
  });
}
