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
    ["r where exists (select 1 where r.Kind = 'dog')", 2],
    ["a join rows b using (Kind) where Kind = 'dog'", 4],
    ["where coalesce(Kind, 'none') in ('none', 'dog')", 2],
    ["where Kind::varchar = 'dog'::text", 2],
    ["where Kind in ['dog'] and Kind = any(['dog', 'cat'])", 2],
    ["where Kind like 'dog' and Kind ilike 'DOG'", 2],
  ])("%s", async (rest, expected) => expect(await count(`select count(*) from rows ${rest}`)).toBe(expected));

  it("follows a column through WITH, and leaves computed text alone", async () => {
    expect(await count("with d as (from rows) select count(*) from d where Kind = 'dog'")).toBe(2);
    expect(await count("with rows as (select 'x' as Kind) select count(*) from rows where Kind = 'x'")).toBe(1);
  });

  it.each([
    ["select count(*) from (from rows union all from rows) where Kind = 'dog'", 4],
    ["select count(*) from (select Kind from rows union all select 'dog') where Kind = 'dog'", 1],
    ["select count(*) from (select * exclude (Name) rename (Kind as k) from rows, (select 1)) where k = 'dog'", 2],
    ["select count(*) from (select * replace (lower(Kind) as Kind) from rows) where Kind = 'dog'", 2],
    ["select count(*), Kind as k from rows where k = 'dog' group by 2", 2],
    ["select count(*), upper(Kind) as Kind from rows where Kind = 'dog' group by 2", 2],
    ["pivot (select Kind, Weight from rows) on Kind in ('dog') using sum(Weight)", 42],
    ["from (select Kind, Weight from rows where Name = 'rex') pivot (sum(Weight) for Kind in ('dog' as d))", 30],
  ])("%s", async (sql, expected) => expect(await count(sql)).toBe(expected));

  it.each(["= 'Dgo'", "<> 'Dgo'", "not in ('Dgo', 'Dgg')", "= 'Cat' or Kind = 'Dgo'"])(
    "asks the user about Kind %s",
    async (test) => {
      const { choice } = await run(`select count(*) from rows where Kind ${test}`).catch((error) => error);
      expect(choice.options[0].synonym).toEqual({ table: "rows", column: "Kind", word: "Dgo", value: "Dog" });
    },
  );

  it("goes on with the values of a list that match, and names the others", async () => {
    const { rows, codes } = await run("select count(*) from rows where Kind in ('dog', 'Dgo')");
    expect([rows, codes.toSorted()]).toEqual([[[2]], ["value-read-as", "values-not-found"]]);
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
    expect([rows, codes]).toEqual([[[1]], expect.arrayContaining(["sql-other-spellings"])]);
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
    [undefined, "formula"],
  ]);
});

it("gives a sentence and a chart, and follows a wish for its kind", async () => {
  const sql = "select Kind, sum(Weight) as total from rows group by 1";
  const { summary, chart } = await run(sql);
  expect(summary).toContain("Dog has the highest Total (42,");
  expect(chart).toMatchObject({ kind: "bar", x: "Kind", y: ["total"] });
  expect((await analyse(dataset, "run_sql", { sql, chart: { kind: "pie" } })).chart.kind).toBe("pie");
  const top = { sql: `${sql} limit 2`, chart: { kind: "pie" } };
  expect((await analyse(dataset, "run_sql", top)).chart.kind).toBe("bar");
});

it("words an aggregate that has no alias, and never ranks a subtotal among the groups", async () => {
  expect((await run("select count(*), avg(Weight) from rows")).columns.map(({ label }) => label)).toEqual([
    "Row count",
    "Average Weight",
  ]);
  const { summary, chart } = await run("select Kind, sum(Weight) from rows group by rollup (Kind)");
  expect([summary, chart]).toEqual([expect.stringMatching(/Dog has the highest Weight \(42\)/), null]);
});

it.each([
  ["select Kind, sum(Weight) from rows group by 1 having sum(Weight) > 3", /^Of those shown/],
  ["with top as (select Kind, sum(Weight) from rows group by 1 order by 2 desc limit 2) from top", /^Of those shown/],
  ["select Weight, avg(length(Name)) as n from rows group by 1", /Weight 30 have the highest/],
  ["select date_trunc('month', Born), sum(Weight) from rows group by 1 order by 1", /30 in Jan 2020/],
])("describes %s", async (sql, sentence) => expect((await run(sql)).summary).toMatch(sentence));

it.each([
  "select count(*) from rows",
  "select count(*) from main.rows",
  'with rows as (select * from "main"."rows") select count(*) from rows',
  "select (select count(*) from (from rows a join rows b using (Name)))",
])("applies the default filter to %s", async (sql) => {
  const defaultFilters = [{ table: "rows", filters: [{ column: "Weight", op: "gt" as const, value: 10 }] }];
  const { rows, codes } = await run(sql, await updateMeanings(dataset.id, () => ({ defaultFilters })));
  expect([rows, codes]).toEqual([[[2]], ["default-filter-applied"]]);
});
