import type { WarehouseKind } from "@/lib/engines/warehouse/drivers";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { admin } from "./warehouses";

/** Types are the standard's. */
export type TestTable = { name: string; columns: { name: string; type: string }[]; rows: unknown[][] };

const MYSQL_TYPES: Record<string, string> = { varchar: "varchar(200)", boolean: "bit(1)", timestamp: "datetime" };

export function csvOf({ columns, rows }: TestTable) {
  const line = (cells: unknown[]) => cells.map((cell) => (typeof cell === "string" ? quoteName(cell) : cell)).join(",");
  return [columns.map(({ name }) => name), ...rows].map(line).join("\n");
}

export async function loadTable(kind: WarehouseKind, schema: string, { name, columns, rows }: TestTable) {
  const table = `${schema}.${quoteName(name)}`;
  const declared = columns.map(
    ({ name, type }) => `${quoteName(name)} ${(kind === "mysql" && MYSQL_TYPES[type]) || type}`,
  );
  function literal(cell: unknown, at: number) {
    const { type } = columns[at];
    if (typeof cell !== "string") return String(cell);
    return /^(date|timestamp)$/.test(type) ? `${type} '${cell}'` : quoteText(cell);
  }
  await admin(kind, `create table ${table} (${declared.join(", ")})`);
  await admin(kind, `insert into ${table} values ${rows.map((row) => `(${row.map(literal).join(", ")})`).join(", ")}`);
  if (kind !== "trino") await admin(kind, `analyze ${kind === "mysql" ? "table" : ""} ${table}`);
}
