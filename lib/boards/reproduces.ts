import type { Cell } from "@/lib/engines/engine";
import type { Result } from "@/lib/results/result";
import type { SideQuery } from "./side-query";

/** An engine may add in another order each time. */
const rounded = (rows: Cell[][]): string =>
  JSON.stringify(rows, (_, cell) => (typeof cell === "number" ? Number(cell.toPrecision(10)) : cell));

/** Whether a result's plan, alone, gives its rows. If not, something else shaped them, and its variants say nothing of them. */
export async function reproduces({ plan, rows }: Result, query: SideQuery): Promise<boolean> {
  return plan !== undefined && rounded((await query(plan)).rows.slice(0, rows.length)) === rounded(rows);
}
