import { existsSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterEach, expect, test, vi } from "vitest";
import { newId } from "@/lib/base/ids";
import { dataPath } from "@/lib/base/paths";
import { quoteText } from "@/lib/sql/quote";
import { duckdbEngine } from "./engine";
import { retireFile } from "./pool";

const ENDLESS = "select count(*) from range(1e13::bigint) where hash(range) = 1";

async function publish() {
  const path = dataPath(`${newId()}.duckdb`);
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run("create table t as select range as n from range(10000)");
  connection.closeSync();
  instance.closeSync();
  return { path, engine: duckdbEngine(path) };
}

afterEach(() => vi.unstubAllEnvs());

test("cells take the API's forms", async () => {
  const { engine } = await publish();
  const { rows } = await engine.run(`select 7::bigint, 9007199254740993, 1.25, 'nan'::double, date '2024-02-29',
    timestamp '2024-02-29 13:05:00', timestamptz '2024-02-29 13:05:00+02', true, null, ${quoteText("it's\0")}`);
  expect(rows).toEqual([
    [
      7,
      "9007199254740993",
      1.25,
      null,
      "2024-02-29",
      "2024-02-29T13:05:00",
      "2024-02-29T11:05:00",
      true,
      null,
      "it's\0",
    ],
  ]);
});

test.each(["delete from t", "select * from read_text('package.json')", "set memory_limit = '9GB'"])(
  "refuses %s",
  async (sql) => {
    await expect((await publish()).engine.run(sql)).rejects.toMatchObject({ detail: { code: "query-failed" } });
  },
);

test("a runaway query ends at the time limit, or when stopped", async () => {
  const { engine } = await publish();
  await expect(engine.run(ENDLESS, AbortSignal.timeout(50))).rejects.toMatchObject({ detail: { code: "stopped" } });
  vi.stubEnv("ASKFRAME_QUERY_SECONDS", "0.1");
  await expect(engine.run(ENDLESS)).rejects.toMatchObject({ detail: { code: "query-timeout" } });
});

test("a retired file stays until its last reader is done", async () => {
  const { path, engine } = await publish();
  let count = 0;
  for await (const rows of engine.stream("from t")) {
    await retireFile(path);
    expect(existsSync(path)).toBe(true);
    count += rows.length;
  }
  expect(count).toBe(10000);
  expect(existsSync(path)).toBe(false);
});

test("a missing file is named as the cause", async () => {
  await expect(duckdbEngine(dataPath("gone.duckdb")).run("select 1")).rejects.toMatchObject({
    detail: { code: "dataset-damaged" },
  });
});
