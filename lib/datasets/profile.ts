import { chunks } from "@/lib/base/lists";
import { arrayGroupingSql } from "@/lib/engines/duckdb/open";
import { type Cell, COLUMN_TYPES, type RunSql } from "@/lib/engines/engine";
import { toCell } from "@/lib/engines/to-cell";
import { quoteName } from "@/lib/sql/quote";
import { type Column, type ColumnSchema, MOST_PROFILED_VALUES, type Table } from "./dataset";
import { findRowFacts } from "./find-row-facts";
import { addHistograms, UNNESTED_COLUMNS } from "./profile-histograms";

/** Up to so many cells, counting every value of every column costs next to nothing. */
const SMALL_TABLE = 2_000_000;
/** Up to so many rows, planning a query for each column takes longer than counting. */
const SHORT_TABLE = 16_000;
const SAMPLE_ROWS = 4096;
const COMMONEST_VALUES = 10;

const MOST_DECIMALS = 6;

/** The fewest decimals that write `v` exactly, or one too many. */
function decimalsSql(): string {
  const cases = Array.from(
    { length: MOST_DECIMALS + 1 },
    (_, scale) => `when abs(v) < 1e${15 - scale} and floor(v * 1e${scale} + 0.5) / 1e${scale} = v then ${scale}`,
  );
  return `case ${cases.join(" ")} else ${MOST_DECIMALS + 1} end`;
}

/**
 * A row of facts for each column that has a value, led by its place in `alike`, whose columns share a type. With
 * `counted`, the facts come from the count of each value, and are all exact.
 */
function factsSql(table: string, alike: ColumnSchema[], counted: boolean): string {
  const type = alike[0]?.type;
  const names = alike.map(({ name }) => quoteName(name));
  const several = alike.length > 1;
  const cells = `select ${several ? `unnest(range(${names.length})) as place, unnest([${names}])` : names} as v from ${table}`;
  const values = counted ? `select *, count(*) as n from (${cells}) where v is not null group by all` : cells;
  const commonest = `list_transform(min((-n, v), ${MOST_PROFILED_VALUES}), lambda one: [one[2]::varchar, (-one[1])::varchar])`;
  const counts = counted
    ? `sum(n)::bigint, count(*), to_json(${commonest})`
    : "count(v), approx_count_distinct(v), null";
  const decimals = type === "number" ? `max(${decimalsSql()})` : "null";
  return `select ${several ? "place" : 0}, ${counts}, min(v)::varchar, max(v)::varchar, ${decimals}
    from (${values}) ${several ? "group by place" : ""}`;
}

function toColumn(schema: ColumnSchema, rowCount: number, counted: boolean, facts: Cell[]): Column {
  const [filled = 0, distinct = 0, commonest = null, min, max, decimals] = facts;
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

/** Columns that one query describes. */
type Batch = { alike: ColumnSchema[]; counted: boolean };

async function batchesOf(run: RunSql, table: string, columns: ColumnSchema[], rowCount: number): Promise<Batch[]> {
  if (rowCount <= SHORT_TABLE || rowCount * columns.length <= SMALL_TABLE) {
    const byType = COLUMN_TYPES.map((type) => columns.filter((column) => column.type === type));
    return byType.flatMap((alike) => chunks(alike, UNNESTED_COLUMNS)).map((alike) => ({ alike, counted: true }));
  }
  // In a large table, values are counted only where they repeat.
  const counts = columns.map(({ name }) => `list_unique(list(${quoteName(name)}))`);
  const { rows } = await run(`select ${counts} from (from ${table} limit ${SAMPLE_ROWS})`);
  return columns.map((column, index) => ({ alike: [column], counted: Number(rows[0]?.[index]) < SAMPLE_ROWS * 0.75 }));
}

/** Describes a table that has just been written. */
export async function profileTable(run: RunSql, name: string, schemas: ColumnSchema[]): Promise<Table> {
  const table = quoteName(name);
  const rowCount = Number((await run(`select count(*) from ${table}`)).rows[0]?.[0]);
  await run(arrayGroupingSql(rowCount));
  const described = new Map<ColumnSchema, Column>();
  for (const { alike, counted } of await batchesOf(run, table, schemas, rowCount)) {
    const facts = new Map((await run(factsSql(table, alike, counted))).rows.map(([place, ...rest]) => [place, rest]));
    for (const [place, schema] of alike.entries())
      described.set(schema, toColumn(schema, rowCount, counted, facts.get(place) ?? []));
  }
  const columns = schemas.flatMap((schema) => described.get(schema) ?? []);
  await addHistograms(run, table, columns, rowCount);
  return { name, rowCount, columns, facts: await findRowFacts(run, { name, rowCount, columns }) };
}
