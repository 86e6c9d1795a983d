import type { StoredDataset } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Actuals } from "@/lib/datasets/row-facts";
import type { Cell, Engine } from "@/lib/engines/engine";
import type { Message } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import type { Expr } from "@/lib/tree/expr";

/** What the queries of one call turned out to touch, whichever tool or step made them. */
export type Trace = {
  /** The stored columns that were read. */
  columns: Set<ColumnRef>;
  /** The stored rows that its steps were built on, in words. */
  populations: { table: string; wording: Message; whole: boolean }[];
  /** The comparisons of formulas with their values as the data spells them, by the key of each as it was written. */
  spelled: Map<string, Expr>;
  /** A warehouse is not remembered between calls, but nor is it asked the same thing twice in one. */
  lookUps: Map<string, Promise<Cell[][]>>;
};

/** What the second stage of a call reads cells with. */
export type RunContext = {
  /** The scenario columns that hold the rows at hand to their actuals. */
  actuals?: (Actuals & { table: string })[];
  dataset: StoredDataset;
  engine: Engine;
  /** The engine for a query that holds a user's or a model's own SQL. */
  sandbox(): Engine;
  signal?: AbortSignal;
  earlierResult(id: string): Promise<StoredResult>;
  trace: Trace;
  /** It is a tile's, so other calls are about to read the same rows. */
  onFilteredBoard?: boolean;
  /** A value in a formula that the data lacks matches no row, where it would else be asked about. */
  lenient?: boolean;
};

export function newTrace(): Trace {
  return { columns: new Set(), populations: [], spelled: new Map(), lookUps: new Map() };
}
