import { quoteName } from "@/lib/engines/sql-text";

export function pathSql(path: string[]): string {
  return path.map(quoteName).join(".");
}

/** A warehouse table for a `from` clause, with columns of unusual types read as the usual ones. It needs an alias. */
export function relationSql(path: string[], columns: { name: string; readAs?: string | null }[]): string {
  if (!columns.some(({ readAs }) => readAs)) return pathSql(path);
  const list = columns.map(({ name, readAs }) => (readAs ? `${readAs} as ${quoteName(name)}` : quoteName(name)));
  return `(select ${list.join(", ")} from ${pathSql(path)})`;
}
