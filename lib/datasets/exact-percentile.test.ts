import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { readRows } from "@/lib/engines/duckdb/cells";
import { exactPercentile } from "./exact-percentile";

const rowCount = 300_001;
const connection = await (await DuckDBInstance.create()).connect();
const run = async (sql) => (await readRows(await connection.run(sql))).rows;
await run(`create table t as select (hash(range) % 1000000)::bigint / 100 - 50 as spread, (hash(range) % 7)::bigint as few,
  nullif(hash(range) % 1000, 3)::bigint as gaps, range as sorted, null::double as blank from range(${rowCount})`);

const both = async (value, fraction) => [
  await exactPercentile(run, {
    source: (condition = "true") => `from t where ${condition}`,
    rowCount,
    value,
    fraction,
  }),
  (await run(`select quantile_cont(${value}, ${fraction}) from t`))[0][0],
];

test.each([
  ["spread", 0.5],
  ["spread", 0.123],
  ["few", 0.5],
  ["gaps", 0.9],
])("%s at %s is the plain aggregate's", async (value, fraction) => {
  const [quick, plain] = await both(value, fraction);
  expect(quick).toBeCloseTo(plain, 9);
});

test.each([
  ["sorted", 0.5],
  ["spread", 1],
  ["blank", 0.5],
])("%s at %s is right or declined", async (value, fraction) => {
  const [quick, plain] = await both(value, fraction);
  expect([undefined, plain]).toContain(quick);
});
