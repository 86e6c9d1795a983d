import { dialectOf } from "@/lib/engines/dialect";
import type { RunSql } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Column, Table } from "./dataset";

// Each costs the import a scan, and the pairs grow with the square of the first.
const MOST_NUMBERS = 8;
const MOST_CATEGORIES = 4;
const POINTS = 1000;

async function sumsOfProducts(run: RunSql, table: string, numbers: Column[]): Promise<Table["products"]> {
  const pairs = numbers.flatMap((x, at) => numbers.slice(at).map((y) => ({ x: x.name, y: y.name })));
  const terms = pairs.map(({ x, y }) => `sum(${quoteName(x)}::double * ${quoteName(y)}::double)`);
  const [sums = []] = (await run(`select ${terms} from ${table}`)).rows;
  return pairs.flatMap((pair, at) => (typeof sums[at] === "number" ? { ...pair, sum: sums[at] } : []));
}

function sumSql({ name, type, scale }: Column): string {
  const exact = type === "number" && scale !== undefined;
  return exact ? dialectOf("duckdb").exactSum(quoteName(name), scale) : `sum(${quoteName(name)})`;
}

async function subtotals(
  run: RunSql,
  table: string,
  categories: Column[],
  numbers: Column[],
): Promise<Table["subtotals"]> {
  const found = [];
  for (const { name } of categories) {
    const { rows } = await run(`select ${quoteName(name)}, count(*), ${numbers.map(sumSql)} from ${table} group by 1`);
    // A sum that a double can't hold comes as text or as a blank.
    const usable = rows.every((row) => row.slice(1).every((cell) => typeof cell === "number"));
    if (usable) found.push({ by: name, of: numbers.map((column) => column.name), rows });
  }
  return found;
}

async function points(run: RunSql, { name, rowCount }: Table, numbers: Column[]): Promise<Table["points"]> {
  const of = numbers.map((column) => column.name);
  const { rows } = await run(`select ${of.map(quoteName)} from ${quoteName(name)}
    using sample ${((100 * POINTS) / rowCount).toFixed(6)}% (bernoulli, 1)`);
  return { of, rows };
}

/** Adds to a large table what turns its commonest questions into look-ups. */
export async function withPreAggregates(run: RunSql, table: Table): Promise<Table> {
  const numbers = table.columns
    .filter(({ profile }) => profile.sum !== undefined && profile.blanks === 0)
    .slice(0, MOST_NUMBERS);
  if (numbers.length === 0) return table;
  const categories = table.columns
    .filter(({ type, profile }) => type === "text" && profile.complete && profile.distinct > 1)
    .slice(0, MOST_CATEGORIES);
  return {
    ...table,
    products: await sumsOfProducts(run, quoteName(table.name), numbers),
    subtotals: await subtotals(run, quoteName(table.name), categories, numbers),
    points: await points(run, table, numbers),
  };
}
