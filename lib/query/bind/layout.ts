import { uniqueNamer } from "@/lib/base/free-name";
import type { Measure, Show } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { ComputedColumn } from "@/lib/results/result";

type Measured = { measure: Measure; column: ComputedColumn & { label: Message }; filters: unknown[]; field?: unknown };

export const USUAL_WINDOW = 3;

function shownColumn({ measure, column }: Measured, show: Show): ComputedColumn {
  const window = show === "moving_avg" ? (measure.window ?? USUAL_WINDOW) : undefined;
  const label = msg("show-label", { show, of: column.label, window });
  const shown = { ...column, name: `${show}_${column.name}`, label, fn: show, derived: show };
  if (show === "share" || show.endsWith("_pct")) return { ...shown, type: "number", format: { style: "percent" } };
  return show === "moving_avg" ? { ...shown, type: "number" } : shown;
}

export function uniquelyNamed(columns: ComputedColumn[]): ComputedColumn[] {
  const unique = uniqueNamer();
  return columns.map((column) => ({ ...column, name: unique(column.name) }));
}

/** The result's columns in order: groups, each measure with what it shows, then the counts behind each rate. */
export function layOut(keys: ComputedColumn[], measures: Measured[]): ComputedColumn[] {
  const repeated = (name: string): boolean => keys.filter((key) => key.name === name).length > 1;
  const columns = uniquelyNamed([
    ...keys.map((column, group) => {
      const name = column.grain && repeated(column.name) ? `${column.name}_${column.grain}` : column.name;
      return { ...column, name, group };
    }),
    ...measures.flatMap((one, measure) => {
      const { show } = one.measure;
      return [one.column, ...(show ? [shownColumn(one, show)] : [])].map((column) => ({ ...column, measure }));
    }),
    ...measures.flatMap(({ column }, measure): ComputedColumn[] => {
      const count = { type: "integer", fn: "count", measure } as const;
      if (column.fn !== "rate") return [];
      return [
        { ...count, name: "matching", derived: "matching", label: msg("matching-label") },
        { ...count, name: "total", derived: "total", label: msg("out-of-label") },
      ];
    }),
  ]);
  const countsRows = ({ derived, measure, fn }: ComputedColumn, some: boolean): boolean => {
    const of = measure === undefined ? undefined : measures[measure];
    return !!of && !derived && fn === "count" && !of.field && of.filters.length > 0 === some;
  };
  const all = columns.find((column) => countsRows(column, false));
  return columns.map((column) => (all && countsRows(column, true) ? { ...column, outOf: all.name } : column));
}
