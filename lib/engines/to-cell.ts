import type { Cell, ColumnType } from "./engine";

/** A value that an engine gave as text or JSON, in the form that cells have. */
export function toCell(value: Cell | undefined, type: ColumnType): Cell {
  if (value === null || value === undefined) return null;
  // PostgreSQL's, where no `keepIf` has taken it out.
  if (type !== "text" && (value === "infinity" || value === "-infinity" || value === "NaN")) return null;
  const number = Number(value);
  switch (type) {
    case "integer":
      return Number.isSafeInteger(number) ? number : String(value);
    case "number":
      return Number.isFinite(number) ? number : null;
    case "boolean":
      return value === true || value === "t" || value === "true" || value === "1";
    case "datetime":
      return String(value)
        .replace(" ", "T")
        .replace(/(\+00| UTC)$/, "")
        .replace(/\.0+$|(\.\d*?[1-9])0+$/, "$1");
    default:
      return String(value);
  }
}

/** An engine without a yes/no type gives 1 and 0 for the `columns` that are one. The rows are changed in place. */
export function withFlags(rows: Cell[][], columns: { type: ColumnType }[]): Cell[][] {
  const flags = columns.flatMap(({ type }, at) => (type === "boolean" ? at : []));
  for (const at of flags) for (const row of rows) if (typeof row[at] === "number") row[at] = row[at] !== 0;
  return rows;
}
