import { unique } from "@/lib/base/lists";
import type { Table } from "@/lib/datasets/dataset";
import { engineForTree } from "@/lib/sandbox/engine";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { among, call, literal } from "@/lib/tree/expr";
import { define, limit, scanColumn, select, summarise, union, where } from "@/lib/tree/rel";
import type { RunContext } from "./context";

export type Search = Pick<RunContext, "dataset" | "engine" | "signal"> & {
  /** Reads only the first rows, where missing a value costs less than the wait. */
  quick?: boolean;
};

const QUICK_ROWS = 100_000;

/** The cells that equal one of some lower-case texts, each with the index of its column. It takes one query. */
export async function findTexts(
  texts: string[],
  columns: { table: Table; column: string }[],
  { dataset, engine, signal, quick }: Search,
): Promise<[number, string][]> {
  // Comparing lengths first spares most cells the change of case.
  const lengths = unique(texts.map((text) => [...text].length)).map((length) => literal(length));
  const list = texts.map((text) => literal(text));
  // A warehouse table is never scanned whole for a guess.
  const most = engine.kind === "duckdb" && !quick ? undefined : QUICK_ROWS;
  const [first, ...others] = columns.map(({ table, column }, at) => {
    const { rows, value } = scanColumn(table, column);
    const matches = where(limit(rows, most), among(call("length", value), lengths), among(call("lower", value), list));
    const stored = define(value);
    return select(summarise(matches, [stored], []), [literal(at), stored.column]);
  });
  if (!first) return [];
  const all = union(first, ...others);
  const { rows } = await engineForTree(dataset, all, engine).run(
    printSql(all, dialectOf(engine.kind), dataset.tables),
    signal,
  );
  return rows.map(([at, value]) => [Number(at), String(value)]);
}
