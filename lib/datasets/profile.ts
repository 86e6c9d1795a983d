import type { Cell, ColumnType, Rows } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import { type Column, type ColumnSchema, MOST_PROFILED_VALUES, type Table } from "./dataset";

type Run = (sql: string) => Promise<Rows>;

/** Up to so many rows, counting every value of every column costs next to nothing. */
const SMALL_TABLE = 100_000;
const SAMPLE_ROWS = 4096;
const COMMONEST_VALUES = 10;
const COLUMNS_AT_ONCE = 16;
const BINS = 20;
const MOST_DECIMALS = 6;

const isNumeric = (type: ColumnType): boolean => type === "integer" || type === "number";

function toCell(text: unknown, type: ColumnType): Cell {
  if (typeof text !== "string") return null;
  if (type === "boolean") return text === "true";
  if (type === "datetime") return text.replace(" ", "T");
  return type === "number" || (type === "integer" && Number.isSafeInteger(Number(text))) ? Number(text) : text;
}

/** A value's place on a line, for columns that get a histogram. */
function positionSql(type: ColumnType, value: string): string | undefined {
  if (isNumeric(type)) return `${value}::double`;
  return type.startsWith("date") ? `epoch(${value})` : undefined;
}

/** The fewest decimals that write `v` exactly, or one too many. Sums at that scale must fit a 64-bit integer's range. */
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
  return `select ${counts}, min(v)::varchar, max(v)::varchar, ${type === "number" ? `max(${decimalsSql()})` : "null::integer"} from (${values})`;
}

function toColumn(schema: ColumnSchema, rowCount: number, counted: boolean, facts: Cell[]): Column {
  const [filled, distinct, commonest, min, max, decimals] = facts;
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
  };
  return { ...schema, ...(typeof decimals === "number" && decimals <= MOST_DECIMALS && { scale: decimals }), profile };
}

/** Which columns repeat themselves enough for counting each value to be cheap. */
async function countable(run: Run, table: string, columns: ColumnSchema[], rowCount: number): Promise<boolean[]> {
  if (rowCount <= SMALL_TABLE) return columns.map(() => true);
  const counts = columns.map(({ name }) => `count(distinct ${quoteName(name)})`);
  const { rows } = await run(`select ${counts} from (from ${table} limit ${SAMPLE_ROWS})`);
  return columns.map((_, index) => Number(rows[0]?.[index]) < SAMPLE_ROWS * 0.75);
}

async function addHistograms(run: Run, table: string, columns: Column[]): Promise<void> {
  const binned = columns.flatMap(({ name, type, profile }) => {
    const bound = (cell: Cell): string | undefined =>
      positionSql(type, `'${cell}'::${isNumeric(type) ? "double" : "timestamp"}`);
    const [value, low, high] = [positionSql(type, quoteName(name)), bound(profile.min), bound(profile.max)];
    if (!value || profile.min === profile.max) return [];
    // Halved, so that the span of any two doubles is a double.
    const bin = `least(${BINS - 1}, floor((${value} / 2 - ${low} / 2) / (${high} / 2 - ${low} / 2) * ${BINS}))::utinyint`;
    return { profile, sql: `to_json(histogram(${bin}) filter (${quoteName(name)} is not null))` };
  });
  if (binned.length === 0) return;
  const { rows } = await run(`select ${binned.map(({ sql }) => sql)} from ${table}`);
  for (const [index, { profile }] of binned.entries()) {
    const counts: Record<number, number> = JSON.parse(String(rows[0]?.[index])) ?? {};
    const scale = 1;
    profile.histogram = Array.from({ length: BINS }, (_, bin) => Math.round((counts[bin] ?? 0) * scale));
  }
}

/** Describes a table that has just been written. */
export async function profileTable(run: Run, name: string, schemas: ColumnSchema[]): Promise<Table> {
  const table = quoteName(name);
  const rowCount = Number((await run(`select count(*) from ${table}`)).rows[0]?.[0]);
  const columns: Column[] = [];
  for (let at = 0; at < schemas.length; at += COLUMNS_AT_ONCE) {
    const batch = schemas.slice(at, at + COLUMNS_AT_ONCE);
    const counted = await countable(run, table, batch, rowCount);
    const { rows } = await run(
      batch.map((schema, index) => factsSql(table, schema, counted[index] ?? false)).join(" union all "),
    );
    const profiled = batch.map((schema, index) =>
      toColumn(schema, rowCount, counted[index] ?? false, rows[index] ?? []),
    );
    await addHistograms(run, table, profiled);
    columns.push(...profiled);
  }
  return { name, rowCount, columns };
}
