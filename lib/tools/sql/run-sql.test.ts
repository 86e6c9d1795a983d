import { describe, expect, it } from "vitest";
import { keepSynonym, updateMeanings } from "@/lib/datasets/repository";
import { analyse, tableOf } from "@/test/analysis";

const dataset = await tableOf("Name,Kind,Weight,Born", [
  ["Rex", "Dog", 30, "2020-01-05"],
  ["Tom", "Cat", 4, "2021-03-01"],
  ["Bo", "Dog", 12, "2022-07-09"],
  ["Zoë", "O'Hare", 2, "2022-08-01"],
]);
const run = (sql, on = dataset) => analyse(on, "run_sql", { sql });
const count = async (sql, on = dataset) => (await run(sql, on)).rows[0][0];

describe("literals", () => {
  it.each([
    ["where Kind = 'dog'", 2],
    ["where 'ＤＯＧ ' = rows.Kind", 2],
    ["where Kind <> 'dog'", 2],
    ["where Kind not in ('dog', 'o''hare')", 1],
    ["where Name = 'zoë' and Kind is not distinct from 'o''hare'", 1],
    ["where lower(trim(Kind)) = 'Dog'", 2],
    ["where case Kind when 'cat' then true end", 1],
    ["a join rows b on a.Kind = b.Kind and b.Kind = 'dog'", 4],
    ["where Name in (select n from (select Name as n, Kind as k from rows) where k = 'cat')", 1],
    ["where Kind <> '' and Born = '2020-01-05' and Kind not like 'x%'", 1],
  ])("%s", async (rest, expected) => expect(await count(`select count(*) from rows ${rest}`)).toBe(expected));

  it("follows a column through WITH, and leaves computed text alone", async () => {
    expect(await count("with d as (from rows) select count(*) from d where Kind = 'dog'")).toBe(2);
    expect(await count("with rows as (select 'x' as Kind) select count(*) from rows where Kind = 'x'")).toBe(1);
  });

  it.each(["= 'Dgo'", "<> 'Dgo'", "not in ('Cat', 'Dgo')"])("asks the user about Kind %s", async (test) => {
    const { choice } = await run(`select count(*) from rows where Kind ${test}`).catch((error) => error);
    expect(choice.options[0].synonym).toEqual({ table: "rows", column: "Kind", word: "Dgo", value: "Dog" });
  });

  it("uses the pick afterwards, and shows the SQL that ran", async () => {
    const picked = await keepSynonym(dataset.id, { table: "rows", column: "Kind", word: "hound", value: "Dog" });
    const { sql, codes } = await run("select Name from rows where Kind = 'hound'", picked);
    expect(sql).toBe("select Name from rows where Kind = 'Dog'");
    expect(codes).toContain("value-read-as");
  });

  it("keeps an exact spelling, and names the others", async () => {
    const mixed = await tableOf("Team,n", [
      ["IT", 1],
      ["IT", 2],
      ["it", 3],
    ]);
    const { rows, codes } = await run("select count(*) from rows where Team = 'it'", mixed);
    expect([rows, codes]).toEqual([[[1]], ["sql-other-spellings"]]);
  });
});

it("names the source and aggregate of each column that the tree explains", async () => {
  const { columns } = await run(
    "with k as (select Kind, round(avg(Weight), 1) as w, count(*), count(distinct Name), max(Weight) + 1 from rows group by all) from k",
  );
  expect(columns.map(({ source, fn }) => [source, fn])).toEqual([
    ["Kind", undefined],
    ["Weight", "avg"],
    [undefined, "count"],
    ["Name", "count_distinct"],
    [undefined, undefined],
  ]);
});

it("gives a sentence and a chart, and follows a wish for its kind", async () => {
  const sql = "select Kind, sum(Weight) as total from rows group by 1";
  const { summary, chart } = await run(sql);
  expect(summary).toContain("highest for Dog (42)");
  expect(chart).toMatchObject({ kind: "bar", x: "Kind", y: ["total"] });
  expect((await analyse(dataset, "run_sql", { sql, chart: { kind: "pie" } })).chart.kind).toBe("pie");
});

it("says that the default filter does not apply", async () => {
  const defaultFilters = [{ table: "rows", filters: [{ column: "Weight", op: "gt" as const, value: 10 }] }];
  const { rows, codes } = await run(
    "select count(*) from rows",
    await updateMeanings(dataset.id, () => ({ defaultFilters })),
  );
  expect([rows, codes]).toEqual([[[4]], ["sql-no-default-filter"]]);
});
