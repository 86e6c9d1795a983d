/** A table whose right answers are known: `amount` counts from 1 to `rows`, and `shop` is its remainder by 50. */
export function ledger(rows: number) {
  const lines = Array.from({ length: rows }, (_, index) => `${index + 1},shop ${(index + 1) % 50}`);
  return `amount,shop\n${lines.join("\n")}\n`;
}

export const COUNT_AND_SUM = { measures: [{ fn: "count" }, { fn: "sum", column: "amount" }] };

/** The rows of `COUNT_AND_SUM` on a ledger of this many rows. */
export function totalsOf(rows: number) {
  return [[rows, (rows * (rows + 1)) / 2]];
}
