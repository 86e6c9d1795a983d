import { LARGE_ROWS } from "@/lib/datasets/dataset";
import type { Cell, Kept, Shelf } from "@/lib/engines/engine";
import { type Column, call, type Expr } from "@/lib/tree/expr";
import { demandOf, mapRel, type Rel, select } from "@/lib/tree/rel";
import type { RunContext } from "../context";

export type Shortcuts = {
  shelf: Shelf;
  print(rel: Rel): string;
  ask(rel: Rel): Promise<Cell[][]>;
  context: RunContext;
};

/** A column of a tree, and the key under which a kept table holds it. */
type Keyed = { column: Column; key: string };

export function readsMuch(rel: Rel): boolean {
  return [...demandOf(rel).columns.keys()].some((one) => one.kind === "scan" && one.table.rowCount >= LARGE_ROWS);
}

export function addedCounts(counts: Expr): Expr {
  return call("to_integer", call("coalesce", call("sum", counts), 0));
}

export function sampled(rel: Rel): Rel {
  return rel.kind === "scan" ? { ...rel, sampled: true } : mapRel(rel, sampled, (expr) => expr);
}

/** Under the names that a kept table has, so that what a column is called makes no other statement. */
export function numbered(rel: Rel, columns: Column[]): Rel {
  return select(
    rel,
    columns.map((column, at) => ({ column: { ...column, id: -column.id, name: `c${at}` }, expr: column })),
  );
}

export function scanKept({ path, rowCount, columns: held }: Kept, wanted: Keyed[]): Rel {
  const columns = wanted.map(({ column, key }) => ({ ...column, name: `c${held.indexOf(key)}` }));
  return { kind: "scan", table: { name: "kept", path, rowCount, columns }, columns };
}
