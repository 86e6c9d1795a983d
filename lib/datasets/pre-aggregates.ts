import { dialectOf } from "@/lib/engines/dialect";
import type { Rows } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Column, Table } from "./dataset";

type Run = (sql: string) => Promise<Rows>;

// Each costs the import a scan, and the pairs grow with the square of the first.
const MOST_NUMBERS = 8;
const MOST_CATEGORIES = 4;

async function sumsOfProducts(run: Run, table: string, numbers: Column[]): Promise<Table["products"]> {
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
  run: Run,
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

/** Sums over a large table that turn its commonest questions into look-ups. */
export async function preAggregates(
  run: Run,
  table: string,
  columns: Column[],
): Promise<Pick<Table, "products" | "subtotals">> {
  const numbers = columns
    .filter(({ profile }) => profile.sum !== undefined && profile.blanks === 0)
    .slice(0, MOST_NUMBERS);
  if (numbers.length === 0) return {};
  const categories = columns
    .filter(({ type, profile }) => type === "text" && profile.complete && profile.distinct > 1)
    .slice(0, MOST_CATEGORIES);
  return {
    products: await sumsOfProducts(run, table, numbers),
    subtotals: await subtotals(run, table, categories, numbers),
  };
}
