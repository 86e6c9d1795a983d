import type { Cell, ColumnType, Rows } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import { type Column, type ColumnSchema, MOST_PROFILED_VALUES, type Table } from "./dataset";
import { exactPercentile, PERCENTILE_SHORTCUT_ROWS } from "./exact-percentile";
import { addHistograms } from "./profile-histograms";
import { sumsOfProducts } from "./profile-products";

type Run = (sql: string) => Promise<Rows>;

/** Up to so many cells, counting every value of every column costs next to nothing. */
const SMALL_TABLE = 2_000_000;
const SAMPLE_ROWS = 4096;
const COMMONEST_VALUES = 10;
const COLUMNS_AT_ONCE = 16;
const MOST_MEDIANS = 8;
const MOST_DECIMALS = 6;

function toCell(text: unknown, type: ColumnType): Cell {
  if (typeof text !== "string") return null;
  if (type === "boolean") return text === "true";
  if (type === "datetime") return text.replace(" ", "T");
  return type === "number" || (type === "integer" && Number.isSafeInteger(Number(text))) ? Number(text) : text;
}

/** The fewest decimals that write `v` exactly, or one too many. */
function decimalsSql(): string {
  const cases = Array.from(
    { length: MOST_DECIMALS + 1 },
    (_, scale) => `when abs(v) < 1e${15 - scale} and floor(v * 1e${scale} + 0.5) / 1e${scale} = v then ${scale}`,
  );
  return `case ${cases.join(" ")} else ${MOST_DECIMALS + 1} end`;
}

/** One row of facts about a column. With `counted`, they come from the count of each value, and are all exact. */
function factsSql(table: string, { name, type }: ColumnSchema, counted: boolean): string {
  const cell = quoteName(name);
  const values = counted
    ? `select ${cell} as v, count(*) as n from ${table} where ${cell} is not null group by all`
    : `select ${cell} as v from ${table}`;
  const commonest = `min_by([v::varchar, n::varchar], (-n, v), ${MOST_PROFILED_VALUES})`;
  const counts = counted
    ? `sum(n)::bigint, count(*), to_json(${commonest})`
    : "count(v), approx_count_distinct(v), null::json";
  const weighted = counted ? "v::double * n" : "v::double";
  const sum = type === "integer" || type === "number" ? `sum(${weighted})` : "null::double";
  const decimals = type === "number" ? `max(${decimalsSql()})` : "null::integer";
  return `select ${counts}, min(v)::varchar, max(v)::varchar, ${decimals}, ${sum} from (${values})`;
}

function toColumn(schema: ColumnSchema, rowCount: number, counted: boolean, facts: Cell[]): Column {
  const [filled, distinct, commonest, min, max, decimals, sum] = facts;
  const complete = counted && Number(distinct) <= MOST_PROFILED_VALUES;
  const pairs: string[][] = JSON.parse(String(commonest)) ?? [];
  const values = pairs
    .slice(0, complete ? undefined : COMMONEST_VALUES)
    .map(([value, count]) => ({ value: toCell(value, schema.type), count: Number(count) }));
  const profile = {
    blanks: rowCount - Number(filled),
    distinct: Math.min(Number(distinct), Number(filled)),
    min: toCell(min, schema.type),
    max: toCell(max, schema.type),
    values,
    complete,
    ...(typeof sum === "number" && rowCount >= PERCENTILE_SHORTCUT_ROWS && { sum }),
  };
  return { ...schema, ...(typeof decimals === "number" && decimals <= MOST_DECIMALS && { scale: decimals }), profile };
}

/** Which columns repeat themselves enough for counting each value to be cheap. */
async function countable(run: Run, table: string, columns: ColumnSchema[]): Promise<boolean[]> {
  const counts = columns.map(({ name }) => `count(distinct ${quoteName(name)})`);
  const { rows } = await run(`select ${counts} from (from ${table} limit ${SAMPLE_ROWS})`);
  return columns.map((_, index) => Number(rows[0]?.[index]) < SAMPLE_ROWS * 0.75);
}

/** Makes "the median salary" of a large table a look-up. */
async function addMedians(run: Run, table: string, columns: Column[], rowCount: number): Promise<void> {
  const rowsOf = async (sql: string): Promise<Cell[][]> => (await run(sql)).rows;
  // Where the profile lists every value, or they are identifiers, nobody waits for a median.
  const costly = columns.filter(
    ({ type, profile }) =>
      !profile.complete && (type === "number" || (type === "integer" && profile.distinct < rowCount / 2)),
  );
  for (const { name, profile } of costly.slice(0, MOST_MEDIANS)) {
    profile.median = await exactPercentile(rowsOf, { table, rowCount, value: quoteName(name), fraction: 0.5 });
  }
}

/** Describes a table that has just been written. */
export async function profileTable(run: Run, name: string, schemas: ColumnSchema[]): Promise<Table> {
  const table = quoteName(name);
  const rowCount = Number((await run(`select count(*) from ${table}`)).rows[0]?.[0]);
  const small = rowCount <= SAMPLE_ROWS || rowCount * schemas.length <= SMALL_TABLE;
  const columns: Column[] = [];
  for (let at = 0; at < schemas.length; at += COLUMNS_AT_ONCE) {
    const batch = schemas.slice(at, at + COLUMNS_AT_ONCE);
    const counted = small ? batch.map(() => true) : await countable(run, table, batch);
    // Naming a wide table in each branch costs more than reading a small one.
    const held = `with batch as ${small ? "" : "not"} materialized (select ${batch.map((schema) => quoteName(schema.name))} from main.${table})`;
    const branches = batch.map((schema, index) => factsSql("batch", schema, counted[index] ?? false));
    const { rows } = await run(`${held} ${branches.join(" union all ")}`);
    const profiled = batch.map((schema, index) =>
      toColumn(schema, rowCount, counted[index] ?? false, rows[index] ?? []),
    );
    await addHistograms(run, table, profiled, rowCount);
    columns.push(...profiled);
  }
  if (rowCount < PERCENTILE_SHORTCUT_ROWS) return { name, rowCount, columns };
  await addMedians(run, table, columns, rowCount);
  return { name, rowCount, columns, products: await sumsOfProducts(run, table, columns) };
}
