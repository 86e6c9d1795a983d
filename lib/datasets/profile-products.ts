import type { Rows } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Column, Table } from "./dataset";

/** The pairs grow with the square of this. */
const MOST_COLUMNS = 8;

/** With each column's sum, these make a correlation or a fitted line over the whole table a look-up. */
export async function sumsOfProducts(
  run: (sql: string) => Promise<Rows>,
  table: string,
  columns: Column[],
): Promise<Table["products"]> {
  const names = columns
    .filter(({ profile }) => profile.sum !== undefined && profile.blanks === 0)
    .slice(0, MOST_COLUMNS)
    .map(({ name }) => name);
  const pairs = names.flatMap((x, at) => names.slice(at).map((y) => ({ x, y })));
  if (pairs.length === 0) return [];
  const terms = pairs.map(({ x, y }) => `sum(${quoteName(x)}::double * ${quoteName(y)}::double)`);
  const [sums = []] = (await run(`select ${terms} from ${table}`)).rows;
  return pairs.flatMap((pair, at) => (typeof sums[at] === "number" ? { ...pair, sum: sums[at] } : []));
}
