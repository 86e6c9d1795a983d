import type { Column } from "@/lib/datasets/dataset";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Filter, Group, Plan } from "@/lib/plan/plan";
import { isNumeric, isTemporal, namesIdentifier, namesYear } from "@/lib/present/column-kind";

export type Scalar = NonNullable<Filter["value"]>;

/** A column under the name by which a plan knows it. A calculated one has no `origin`. */
export type ScopeColumn = Pick<Column, "name" | "type" | "format"> & {
  origin?: { table: string; column: string };
  distinct?: number;
};

/** What the editors can offer for one table. */
export type EditScope = { datasetId: string; columns: ScopeColumn[]; metrics: string[]; defaultFilters: Filter[] };

export type EditorProps<Value> = { scope: EditScope; value: Value; onChange(value: Value): void };

/** The table's columns, then those of the tables that its confirmed keys lead to. */
export function editScope(dataset: DatasetDetail, tableName?: string, calculated: Plan["calculated"] = []): EditScope {
  const { tables, meanings } = dataset;
  const base = tables.find(({ name }) => name === tableName) ?? tables[0];
  const reached = new Set([base?.name]);
  for (const name of reached) {
    for (const { from, to } of meanings.relations) if (from.table === name) reached.add(to.table);
  }
  const stored = [...reached]
    .flatMap((name) => tables.filter((table) => table.name === name))
    .flatMap((table) => table.columns.map((column) => ({ table, column })));
  const uses = new Map<string, number>();
  for (const { column } of stored) uses.set(column.name, (uses.get(column.name) ?? 0) + 1);
  const columns = stored.map(({ table, column: { name, type, format, profile } }) => ({
    name: table !== base && uses.get(name) !== 1 ? `${table.name}.${name}` : name,
    type,
    format,
    origin: { table: table.name, column: name },
    distinct: profile.distinct,
  }));
  return {
    datasetId: dataset.id,
    columns: [...columns, ...calculated.map(({ name }): ScopeColumn => ({ name, type: "number" }))],
    metrics: meanings.metrics.filter(({ table }) => table === base?.name).map(({ name }) => name),
    defaultFilters: meanings.defaultFilters.flatMap(({ table, filters }) => (table === base?.name ? filters : [])),
  };
}

/** A name that the scope doesn't list is taken for text, so that its filter can still be read and changed. */
export function columnIn({ columns }: EditScope, name = ""): ScopeColumn {
  return columns.find((column) => column.name === name) ?? { name, type: "text" };
}

/** The columns that are likeliest to be grouped or filtered by come first: few categories, then dates. Ids come last. */
export function byUsefulness({ columns }: EditScope): ScopeColumn[] {
  const rank = ({ name, type, distinct = 0 }: ScopeColumn): number => {
    if (type === "date" || type === "datetime") return 1;
    if (type !== "text" && type !== "boolean") return 3;
    if (distinct > 1 && distinct <= 50) return 0;
    return namesIdentifier(name) ? 4 : 2;
  };
  return columns.toSorted((a, b) => rank(a) - rank(b));
}

const MOST_UNBINNED_VALUES = 30;

/** How a column is first grouped: dates by month, and numbers with many values in bins. */
export function groupFor(column: ScopeColumn): Group {
  const { name, distinct = Number.POSITIVE_INFINITY } = column;
  if (isTemporal(column)) return { column: name, grain: "month" };
  const binned = isNumeric(column) && distinct > MOST_UNBINNED_VALUES && !namesIdentifier(name) && !namesYear(name);
  return { column: name, bins: binned ? 10 : undefined };
}
