import type { SomeRows } from "@/lib/present/messages/ingest/wording";

/** How many row numbers a note lists. */
export const LISTED_ROWS = 8;

export function someRows(rows: number[]): SomeRows {
  return { count: rows.length, rows: rows.slice(0, LISTED_ROWS) };
}

/** Counts rows, given in order, without keeping them all. */
export class RowTally {
  count = 0;
  private last = 0;
  private readonly rows: number[] = [];

  add(row: number): void {
    if (row === this.last) return;
    this.last = row;
    if (++this.count <= LISTED_ROWS) this.rows.push(row);
  }

  summary(): SomeRows {
    return { count: this.count, rows: this.rows };
  }
}
