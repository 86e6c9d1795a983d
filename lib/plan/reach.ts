import type { ColumnRef } from "@/lib/datasets/meanings";
import { isNumeric, isTemporal, namesIdentifier, namesYear } from "@/lib/present/column-kind";
import type { CellStyle } from "@/lib/present/format";
import type { Filter, Group, Join } from "./plan";

/** A column under the name by which a plan knows it. `origin` is the stored one that its values are drawn from. */
export type ReachedColumn = Pick<CellStyle, "type" | "format" | "grain" | "fiscalStart" | "binWidth" | "fn"> & {
  name: string;
  origin?: ColumnRef;
  distinct?: number;
};

/** What the binder says that a plan, a step or a call can name. */
export type Reach = {
  datasetId: string;
  table: string;
  columns: ReachedColumn[];
  metrics: string[];
  defaultFilters: Filter[];
  /** The dataset's year does not start in January. */
  fiscal: boolean;
  /** Each table or earlier step that could be joined, on its likeliest key. */
  joins: Join[];
};

/** A name that the scope doesn't list is taken for text, so that its filter can still be read and changed. */
export function columnIn({ columns }: Pick<Reach, "columns">, name = ""): ReachedColumn {
  return columns.find((column) => column.name === name) ?? { name, type: "text" };
}

/** The columns that are likeliest to be grouped or filtered by come first: few categories, then dates. Ids come last. */
export function byUsefulness({ columns }: Pick<Reach, "columns">): ReachedColumn[] {
  const rank = ({ name, type, distinct = 0 }: ReachedColumn): number => {
    if (type === "date" || type === "datetime") return 1;
    if (type !== "text" && type !== "boolean") return 3;
    if (distinct > 1 && distinct <= 50) return 0;
    return namesIdentifier(name) ? 4 : 2;
  };
  return columns.toSorted((a, b) => rank(a) - rank(b));
}

const MOST_UNBINNED_VALUES = 30;

/** How a column is first grouped: dates by month, and numbers with many values in bins. */
export function groupFor(column: ReachedColumn): Group {
  const { name, distinct = Number.POSITIVE_INFINITY } = column;
  if (isTemporal(column)) return { column: name, grain: column.grain ? undefined : "month" };
  const binned =
    isNumeric(column) &&
    !column.grain &&
    !column.binWidth &&
    distinct > MOST_UNBINNED_VALUES &&
    !namesIdentifier(name) &&
    !namesYear(name);
  return { column: name, bins: binned ? 10 : undefined };
}
