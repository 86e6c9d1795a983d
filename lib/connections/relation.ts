import { quoteName } from "@/lib/engines/sql-text";
import type { SourceColumn } from "./driver";

type Stored = Pick<SourceColumn, "name" | "readAs" | "keepIf">;

export function pathSql(path: string[]): string {
  return path.map(quoteName).join(".");
}

/** A warehouse's column as one of the usual types, with only that type's ordinary values. */
export function readSql({ name, readAs, keepIf }: Stored): string {
  const value = readAs ?? quoteName(name);
  return keepIf ? `case when ${keepIf} then ${value} end` : value;
}
