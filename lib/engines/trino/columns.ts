import { quoteName } from "@/lib/sql/quote";
import { duration, type Reading, type SourceColumn, widenedSql } from "../warehouse/driver";

function typeOf(column: string, type: string): Reading {
  const scale = Number(type.match(/^decimal\(\d+, ?(\d+)\)/)?.[1]);
  if (scale === 0 || /^(tinyint|smallint|integer|bigint)$/.test(type)) return { type: "integer" };
  if (scale > 0) return { type: "number", scale };
  if (type === "double") return { type: "number", keepIf: `is_finite(${column})` };
  if (type === "real") return { type: "number", readAs: widenedSql(column), keepIf: `is_finite(${column})` };
  if (/^interval day/i.test(type)) return duration(`(to_milliseconds(${column}) / 1e3)`);
  if (type === "boolean" || type === "date") return { type };
  // Each such value keeps a zone of its own, in which its day would be reckoned.
  if (/^timestamp.*zone$/.test(type)) {
    return { type: "datetime", readAs: `cast(${column} at time zone 'UTC' as timestamp(6))` };
  }
  if (type.startsWith("timestamp")) return { type: "datetime" };
  if (type.startsWith("varchar")) return { type: "text" };
  if (type === "json") return { type: "text", readAs: `json_format(${column})` };
  const isText = /^(char|uuid|ipaddress|time|interval)/i.test(type);
  return { type: "text", readAs: isText ? `rtrim(cast(${column} as varchar))` : null };
}

export function toColumn({ name, type }: { name: string; type: string }): SourceColumn {
  return { name, ...typeOf(quoteName(name), type) };
}
