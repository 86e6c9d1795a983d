import type { Cell, ColumnType } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { RunContext } from "@/lib/tools/tool";
import type { Resolved } from "../grouping/grouping";
import type { ResolvedMeasure } from "../grouping/measures";
import { literal } from "../scope/field";

// No name from a file can hold a control character.
const ROWS = "\u0001rows";
const COUNT = `sum(${quoteName(ROWS)})`;

function cellSql(cell: Cell, type: ColumnType | undefined): string {
  if (cell === null) return "null";
  // Only an exponent makes a literal a DOUBLE.
  return type === "number" ? Number(cell).toExponential() : literal(cell, "text");
}

/** The measure over subtotals in place of rows, if they hold it. A sum of sums needs no change. */
function overSubtotals({ measure, field, per, condition, sql }: ResolvedMeasure, summed: string[]): string | undefined {
  if (per || condition || measure.show) return undefined;
  if (!field) return measure.fn === "count" ? COUNT : undefined;
  if (!field.origin || !summed.includes(field.origin.column)) return undefined;
  if (measure.fn === "avg") return `sum(${field.sql}) / ${COUNT}`;
  return measure.fn === "sum" ? sql : undefined;
}

/** Counts, sums and averages of all rows by one category, read from the subtotals that the import kept. */
export function fromSubtotals(resolved: Resolved, { dataset }: RunContext): Resolved | undefined {
  const { bound, population } = resolved;
  const { table, joins } = bound.scope;
  const [group, another] = bound.groups;
  if (population.where || another || joins.size > 0) return undefined;
  const kept = dataset.tables.find(({ name }) => name === table.name)?.subtotals;
  const subtotals = kept?.find(({ by }) => by === group?.field.origin?.column);
  if (!subtotals) return undefined;

  const measures = resolved.measures.flatMap((measure) => {
    const sql = overSubtotals(measure, subtotals.of);
    return sql ? { ...measure, sql } : [];
  });
  if (measures.length < resolved.measures.length) return undefined;
  const names = [subtotals.by, ROWS, ...subtotals.of];
  const types = names.map((name) => table.columns.find((column) => column.name === name)?.type);
  const values = subtotals.rows.map((row) => `(${row.map((cell, at) => cellSql(cell, types[at]))})`);
  const source = (): string => `from (values ${values}) as ${quoteName(table.name)}(${names.map(quoteName)})`;
  return { ...resolved, measures, population: { ...population, source }, groupSize: COUNT };
}
