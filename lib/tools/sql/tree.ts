/** A node of the tree that DuckDB's `json_serialize_sql` gives, with the fields that we read. */
export type SqlNode = {
  type?: string;
  class?: string;
  alias?: string;
  /** In bytes of UTF-8. */
  query_location?: number;
  query_location_length?: number;
  qualified_name?: { path?: string[] };
  cte_map?: { map?: { key: string; value: { query_node: SqlNode; aliases?: string[] } }[] };
  cte_name?: string;
  modifiers?: SqlNode[];
  select_list?: SqlNode[];
  from_table?: SqlNode;
  condition?: SqlNode;
  table_name?: string;
  column_name_alias?: string[];
  subquery?: { node: SqlNode };
  query?: SqlNode;
  function?: SqlNode;
  function_name?: string;
  arguments?: { expression: SqlNode }[];
  distinct?: boolean;
  column_names?: string[];
  relation_name?: string;
  literal?: { kind: string; text?: string };
  exclude_list?: string[];
  replace_list?: { key: string }[];
  rename_list?: { key: { column: string }; value: string }[];
  /** A star that is COLUMNS(…). */
  columns?: boolean;
  using_columns?: string[];
  ref_type?: string;
  setop_type?: string;
  where_clause?: SqlNode;
  having?: SqlNode;
  qualify?: SqlNode;
  group_sets?: number[][];
  group_expressions?: SqlNode[];
  aggregate_handling?: string;
  orders?: { type: string; expression: SqlNode }[];
  filter?: SqlNode;
  case_checks?: { then_expr: SqlNode }[];
  else_expr?: SqlNode;
  source?: SqlNode;
  pivots?: { pivot_expressions?: SqlNode[]; entries?: { star_expr?: SqlNode }[] }[];
  type_expr?: { type_name?: string };
  comparison_type?: string;
  child?: SqlNode;
  left?: SqlNode;
  right?: SqlNode;
  children?: SqlNode[];
};

/** Everything directly inside a node, whether or not `SqlNode` lists it. */
export function partsOf(node: object): SqlNode[] {
  return Object.values(node).filter((part) => typeof part === "object" && part !== null);
}

export function descendants(node: SqlNode): SqlNode[] {
  return [node, ...partsOf(node).flatMap(descendants)];
}

/** DuckDB ignores the case of ASCII letters alone. */
export function foldName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}
