import type { NumberFormat } from "@/lib/datasets/dataset";
import type { Message } from "@/lib/present/messages";
import type { Row } from "../layout/cell-kind";
import type { Habits } from "../recipe";
import type { Reading } from "../types/reading";

/** A sheet's rows as an SQL relation, in order, with the columns c0, c1, and so on. */
export type Grid = {
  sql: string;
  width: number;
  /** Rows may differ in length: a cell that is absent is null, and an empty one is ''. */
  ragged?: boolean;
  /** Bytes that the encoding could not explain have become U+FFFD. */
  decoded?: boolean;
};

/** What a workbook knows of a column beyond its cells' text. */
type ColumnFacts = {
  format?: NumberFormat;
  /** It has fractions that are stored as numbers, so their mark is a point, however the sheet's text writes them. */
  pointed?: boolean;
  /** How many formulas have no value. */
  uncomputed?: number;
};

/** What every format comes down to: cells of text, in which a table is yet to be found. */
export type Sheet = {
  /** "" in a format without sheets. */
  name: string;
  /** The first rows, blank ones too. */
  head: Row[];
  /** The last rows, if the sheet may go on past its head. */
  tail?: Row[];
  /** So many of the last rows that hold anything belong to another table. */
  foreignRows?: number;
  /** What tells this table from others with its header in the same sheet. */
  caption?: string;
  hidden?: boolean;
  /** The names of the file's sheets that were left out for being hidden. */
  hiddenSheets?: string[];
  /** The user's word on single rows, by their numbers: whether each is data. */
  chosen?: Map<number, boolean>;
  /** The rows after the first `skip`, fastest way first. The next is tried when DuckDB can't parse one. */
  grids(skip: number): AsyncIterable<Grid>;
  /** Where the format names the columns, no row is a header, a title or a total. */
  names?: string[];
  /** For columns that the format has typed already. */
  readings?: (Reading | undefined)[];
  columns?: ColumnFacts[];
  habits?: Habits;
  encoding?: string;
  separator?: string;
  notes?: Message[];
};

export const TAIL_ROWS = 200;
const HEAD_ROWS = 1000;
const HEAD_CELLS = 30_000;
const FEWEST_HEAD_ROWS = 60;

/** How many rows of this width are enough to guess from. */
export function headLength(width: number): number {
  return Math.max(FEWEST_HEAD_ROWS, Math.min(HEAD_ROWS, Math.floor(HEAD_CELLS / width)));
}

export const cellName = (column: number): string => `c${column}`;

/** For a format that has but one way to its rows. */
export function onlyGrid(grid: (skip: number) => Grid): Sheet["grids"] {
  return async function* (skip) {
    yield grid(skip);
  };
}
