import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { foldName, partsOf, type SqlNode } from "./tree";

const QUERIES = ["SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE"];
const TABLE_FUNCTIONS = ["range", "generate_series", "unnest"];
/** These read or change the engine's own state. */
const ENGINE_FUNCTIONS =
  /^(pg_|duckdb_|pragma_|json_(de)?serialize_|current_(setting|database|catalog|schema|query|connection|transaction))|^(getvariable|getenv|get_block_size|format_type|in_search_path|version|stats|write_log|setseed|sleep_ms|nextval|currval|setval|txid_current)$/;

function checkTable(node: SqlNode, tables: string[], ctes: string[]): void {
  const path = node.qualified_name?.path ?? [];
  const name = foldName(node.table_name ?? "");
  const qualifier = foldName(path.slice(0, -1).join("."));
  const isOwn = tables.some((table) => foldName(table) === name) && ["", "main"].includes(qualifier);
  if (isOwn || (path.length === 1 && ctes.includes(name))) return;
  throw badInput(msg("sql-unknown-table", { name: path.join("."), known: tables }));
}

function checkNode(node: SqlNode, tables: string[], ctes: string[]): void {
  if (node.type?.endsWith("_NODE") && !QUERIES.includes(node.type)) throw badInput(msg("sql-not-select"));
  // DESCRIBE and SUMMARIZE of a query are harmless; SHOW lists the engine's catalogue.
  if (node.type === "SHOW_REF" && !node.query) throw badInput(msg("sql-not-select"));
  if (node.type === "BASE_TABLE") checkTable(node, tables, ctes);
  if (node.type === "TABLE_FUNCTION") {
    const name = foldName(node.function?.function_name ?? "");
    if (!TABLE_FUNCTIONS.includes(name)) throw badInput(msg("sql-table-function", { name, known: TABLE_FUNCTIONS }));
  }
  // `current_catalog` and its like need no brackets, and so parse as columns.
  const bare = node.column_names?.map(foldName).find((name) => /^current_(catalog|schema)$/.test(name));
  const name = bare ?? foldName(node.function_name ?? "");
  if (ENGINE_FUNCTIONS.test(name)) throw badInput(msg("sql-engine-function", { name }));
}

/**
 * Refuses all but a query on these tables. A WITH name counts only where DuckDB would see it: anywhere else, the same
 * name could reach one of the engine's own views.
 */
export function guardQuery(node: SqlNode, tables: string[], outerCtes: string[] = []): void {
  const { cte_map, right, ...rest } = node;
  const ctes = [...outerCtes];
  for (const { key, value } of cte_map?.map ?? []) {
    guardQuery(value as SqlNode, tables, ctes);
    ctes.push(foldName(key));
  }
  checkNode(node, tables, ctes);
  for (const part of partsOf(rest)) guardQuery(part, tables, ctes);
  if (right) guardQuery(right, tables, node.cte_name ? [...ctes, foldName(node.cte_name)] : ctes);
}
