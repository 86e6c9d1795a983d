import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { dataPath } from "@/lib/base/paths";
import { schemaOf } from "@/lib/datasets/dataset";
import { datasetFromText } from "@/test/datasets";
import { prepareCall, runTool } from "../run-tool";
import { runSql } from "./run-sql";

const dataset = await datasetFromText("pets.csv", "Name,Kind,Weight\nRex,dog,30\nTom,cat,4\nBo,dog,12\n");
const prepare = (sql) => prepareCall(dataset, { tool: "run_sql", args: { sql } });
const run = (sql) => runTool(dataset, { tool: "run_sql", args: { sql } }, { user: LOCAL_USER });
const ownFile = dataPath("note.csv");

describe("what runs", () => {
  it.each([
    ["select Name from pets", [["Rex"], ["Tom"], ["Bo"]]],
    ["select count(*) from main.PETS; -- all of them", [[3]]],
    ["-- all\n;select 1; -- it's done\n/* ; */ ;", [[1]]],
    ["select 'a; --b', $$it's;$$;", [["a; --b", "it's;"]]],
    ["pivot (select Kind, Weight from pets) on Kind using sum(Weight)", [[4, 42]]],
    ["select dog_Bo from (pivot pets on lower(Kind), Name using sum(Weight)) -- one", [[12]]],
    [
      "with p as (pivot pets on Kind) select 'é', sum(dog) from p join pets using (Name) where Kind = 'DOG'",
      [["é", 2]],
    ],
    ["select ';' -- a comment", [[";"]]],
    ["with a as (from pets), b as (from a) select max(Weight) from b", [[30]]],
    ["with recursive n(i) as (select 1 union all select i + 1 from n where i < 3) select sum(i) from n", [[6]]],
    ["select sum(a * b) from range(3) r(a), unnest([1, 2]) u(b)", [[9]]],
    ["pivot (select Kind, Weight from pets) on Kind in ('cat', 'dog') using sum(Weight)", [[4, 42]]],
    ["select column_name from (describe pets)", [["Name"], ["Kind"], ["Weight"]]],
  ])("%s", async (sql, rows) => expect((await run(sql)).rows).toEqual(rows));
});

describe("what is refused from the schema alone", () => {
  it.each([
    ["select 1; select 2", "sql-not-one"],
    ["-- nothing", "sql-not-one"],
    ["selec 1", "sql-syntax"],
    ["select 1) union (select 2", "sql-syntax"],
    ["drop table pets", "sql-not-select"],
    ["create temp table t as select 1", "sql-not-select"],
    ["set memory_limit = '9GB'", "sql-not-select"],
    [`copy pets to '${ownFile}'`, "sql-not-select"],
    ["with gone as (delete from pets returning *) from gone", "sql-not-select"],
    ["show databases", "sql-not-select"],
    ["pivot duckdb_databases() on path", "sql-table-function"],
    ["pivot pets on Kind; select 1", "sql-not-one"],
    ["select $using$ pivot on a $using$ from duckdb_databases() -- $using$", "sql-table-function"],
    ['pivot pets on "Kind"using sum(Weight)', "sql-open-pivot"],
    [`from '${ownFile}'`, "sql-unknown-table"],
    ["from information_schema.tables", "sql-unknown-table"],
    ["describe duckdb_databases", "sql-unknown-table"],
    ["with duckdb_databases as (from duckdb_databases) from duckdb_databases", "sql-unknown-table"],
    ["from (with pg_settings as (select 1) select 1), pg_settings", "sql-unknown-table"],
    ["with recursive pg_settings as (from pg_settings union all from pg_settings) select 1", "sql-unknown-table"],
    [`from read_csv('${ownFile}')`, "sql-table-function"],
    ["select (select path from duckdb_databases() limit 1)", "sql-table-function"],
    ["from query('select 1')", "sql-table-function"],
    ["select CURRENT_SETTING('temp_directory')", "sql-engine-function"],
    ["from range(('threads').current_setting())", "sql-engine-function"],
    ["select current_catalog", "sql-engine-function"],
    ["select Wieght from pets", "query-failed"],
    ["select Name, sum(Weight) from pets", "query-failed"],
    ["select $1", "query-failed"],
  ])("%s", async (sql, code) => {
    await expect(prepare(sql)).rejects.toMatchObject({ status: 400, detail: { code } });
    await expect(readFile(ownFile)).rejects.toThrow("ENOENT");
  });
});

it("finds an error about a cell only when it runs", async () => {
  const ready = await prepare("select Name::integer from pets");
  await expect(runTool(dataset, ready.call, { user: LOCAL_USER }, ready)).rejects.toMatchObject({
    status: 422,
    message: /Rex/,
  });
});

it("is not offered on a warehouse", async () => {
  const schema = { ...schemaOf(dataset), kind: "postgres" };
  expect(runSql.fits(schema)).toBe(false);
  await expect(runSql.prepare({ sql: "select 1" }, schema)).rejects.toMatchObject({
    detail: { code: "sql-not-on-warehouse" },
  });
});
