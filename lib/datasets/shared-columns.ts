import { periodAround, type TimeGrain, timeOf } from "@/lib/plan/periods";
import { isTemporal, namesIdentifier, namesPartOfYear, namesYear, spacedName } from "@/lib/present/column-kind";
import type { ColumnSchema, DatasetSchema, Profile, TableSchema } from "./dataset";
import type { SharedColumn } from "./meanings";

type Profiled = ColumnSchema & { profile?: Profile };

export const MOST_KEY_COLUMNS = 6;

/** Coarsest first. */
const PERIODS = ["year", "quarter", "month"] as const;

/** The period that a date stands for, where every one is the first day of such a period. */
function grainOf({ profile }: Profiled): TimeGrain | undefined {
  const times = (profile?.values ?? []).flatMap(({ value }) => (value === null ? [] : timeOf(String(value))));
  const fits = (grain: TimeGrain): boolean => times.every((time) => periodAround(time, grain).start === time);
  // One January alone is no sign of years.
  return times.length === 0 ? undefined : (times.length > 1 ? PERIODS : (["month"] as const)).find(fits);
}

/** Two dates, at the coarser of their grains. */
export function sharedDates(left: Profiled, right: Profiled): SharedColumn {
  const grains = [left, right].map(grainOf);
  return { left: left.name, right: right.name, grain: PERIODS.find((grain) => grains.includes(grain)) };
}

function labels({ name, type }: ColumnSchema): boolean {
  return (
    type === "text" || (type === "integer" && [namesIdentifier, namesYear, namesPartOfYear].some((is) => is(name)))
  );
}

/** The columns of one name that label rows, and a date of each: the two of one name, or else the first. */
export function guessShared(left: TableSchema, right: TableSchema): SharedColumn[] {
  const twin = (column: ColumnSchema): ColumnSchema | undefined =>
    right.columns.find(({ name }) => spacedName(name) === spacedName(column.name));
  const named = left.columns.flatMap((column) => {
    const other = twin(column);
    // Each table's own `id` or `name` is nothing that they share.
    const own = /^(id|name|编号|序号|名称)$/.test(spacedName(column.name));
    return other && !own && labels(column) && labels(other) ? { left: column.name, right: other.name } : [];
  });
  const dates = left.columns.filter(isTemporal);
  const twinned = dates.find((column) => isTemporal(twin(column) ?? { type: "text" }));
  const [here, there] = twinned ? [twinned, twin(twinned)] : [dates[0], right.columns.find(isTemporal)];
  return [...named, ...(here && there ? [sharedDates(here, there)] : [])];
}

/** What the owner has said that two tables share, if they have. */
export function confirmedShared({ meanings }: DatasetSchema, left: string, right: string): SharedColumn[] | undefined {
  const between = (a: string, b: string): SharedColumn[] | undefined =>
    meanings.sideBySide.find((link) => link.left === a && link.right === b)?.on;
  return between(left, right) ?? between(right, left)?.map((pair) => ({ ...pair, left: pair.right, right: pair.left }));
}
