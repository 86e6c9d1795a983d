import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { LARGE_ROWS } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import { computeCall } from "@/lib/tools/run-tool";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";
import { plans, tables, toCsv } from "@/test/query/random-plans";

const near = (cell) => (typeof cell === "number" ? Number(cell.toPrecision(9)) : cell);

/** The statement that is shown takes no shortcut. */
async function expectAsShown(dataset, plan) {
  const result = await query(dataset, plan);
  const { rows } = await engineFor(dataset).run(`from (${result.sql}) limit 1000`);
  expect(result.sql).not.toContain("kept results");
  expect(
    result.rows.map((row) => row.map(near)),
    JSON.stringify(plan),
  ).toEqual(rows.map((row) => row.map(near)));
  return result;
}

const ROWS = 2 * LARGE_ROWS;
// `rising` misleads a sample of neighbouring rows, and `rare` is mostly blank.
const figures = await datasetFromText(
  "figures.csv",
  `spread,rising,few,rare,team\n${Array.from({ length: ROWS }, (_, at) =>
    [((at * 7919) % 100_003) / 100, at, at % 3, at % 5000 ? "" : at, `t${at % 700}`].join(),
  ).join("\n")}`,
);

test("random plans on a large table give the rows of their own SQL", { timeout: 180_000 }, async () => {
  const [some] = fc.sample(
    tables.filter(({ length }) => length > 30),
    { seed: 3, numRuns: 1 },
  );
  const rows = Array.from({ length: LARGE_ROWS }, (_, line) => ({ ...some[line % some.length], line }));
  const dataset = await datasetFromText("random.csv", toCsv(rows));
  const grouping = plans.filter(({ measures }) => measures !== undefined);
  await fc.assert(
    fc.asyncProperty(grouping, async (plan) => void (await expectAsShown(dataset, plan))),
    { seed: 5, numRuns: 60, endOnFailure: true },
  );
});

test.each(["spread", "rising", "few", "rare"])("percentiles of %s are exact", async (column) => {
  const measures = [{ fn: "median", column }, ...[0, 1.5, 33.3, 90].map((p) => ({ fn: "percentile", column, p }))];
  for (const some of [measures.slice(0, 1), measures.slice(3), measures]) {
    await expectAsShown(figures, { measures: some });
    await expectAsShown(figures, { filters: [{ column: "rising", op: "gt", value: 6 }], measures: some });
  }
});

test("rows that last are counted in each period as the plain join counts them", async () => {
  const day = (days) => new Date(Date.UTC(2020, 0, 1 + days)).toISOString().slice(0, 10);
  const lines = Array.from({ length: LARGE_ROWS }, (_, at) => {
    // Nobody is employed in the middle of 2021.
    const hired = (at % 2) * 700 + ((at * 7919) % 300);
    return [at, `d${at % 3}`, at % 997 ? day(hired) : "", at % 14 === 1 ? "" : day(hired + ((at * 31) % 101))].join();
  });
  const staff = await datasetFromText("staff.csv", `Employee ID,Department,Hire Date,Leave Date\n${lines.join("\n")}`);
  for (const args of [
    { show: "active", grain: "month" },
    { show: "flow", grain: "week", period: "2020-02-12", to: "2020-05-20" },
    { show: "flow", grain: "quarter" },
    { show: "attrition", grain: "month", period: "2022", groupBy: [{ column: "Department" }] },
    { show: "leavers", grain: "day", period: "2021-02" },
  ]) {
    const { sql, rows } = await computeCall(staff, { tool: "spans", args }, { user: LOCAL_USER });
    expect(rows.length).toBeGreaterThan(3);
    expect(rows).toEqual((await engineFor(staff).run(sql)).rows);
  }
});

test("a long tie at the top is kept whole", async () => {
  const { rowCount } = await query(figures, {
    select: ["rising", "few"],
    sort: [{ column: "few", desc: true }],
    limit: 3,
  });
  expect(rowCount).toBe(Math.floor(ROWS / 3));
});

const keptTables = async () =>
  (await engineFor(figures).run("select table_name from duckdb_tables() where database_name = 'kept results'")).rows;

test("coarser groups are made from finer ones, unless a figure can't be", async () => {
  const ofRare = (fn) => ({ fn, column: "rare" });
  const measures = [{ fn: "sum", column: "spread" }, { fn: "count" }, ...["count", "min", "max", "sum"].map(ofRare)];
  const by = (...columns) => columns.map((column) => ({ column }));
  for (const value of [0, ROWS]) {
    const filters = [{ column: "rising", op: "gt", value }];
    await expectAsShown(figures, { filters, measures, groupBy: by("team", "few") });
    const before = await keptTables();
    for (const groupBy of [by("few"), by("team"), []]) await expectAsShown(figures, { filters, measures, groupBy });
    expect(await keptTables()).toEqual(before);
  }
  for (const fn of ["avg", "count_distinct", "median"]) {
    for (const groupBy of [by("team", "few"), by("few")])
      await expectAsShown(figures, { measures: [{ fn, column: "spread" }], groupBy });
  }
});

test("the tiles of a board share the rows that pass its filter", async () => {
  const categories = [{ column: "team", values: ["t1", "t2"] }];
  const caller = { user: LOCAL_USER, tile: { ownerId: LOCAL_USER.id, sources: {}, within: { categories } } };
  const tiles = [
    { measures: [{ fn: "median", column: "spread" }] },
    { groupBy: [{ column: "few" }], filters: [{ column: "spread", op: "gt", value: 9 }] },
    { groupBy: [{ column: "team" }], measures: [{ fn: "sum", column: "rare" }] },
  ];
  const show = (args) => computeCall(figures, { tool: "query", args }, caller);
  const results = [await show(tiles[0])];
  const before = await keptTables();
  results.push(...(await Promise.all(tiles.slice(1).map(show))));
  expect(await keptTables()).toEqual(before);
  const inFileOrder = await show({ select: ["rising"] });
  for (const { sql, rows } of [...results, inFileOrder])
    expect(rows).toEqual((await engineFor(figures).run(`from (${sql}) limit ${rows.length}`)).rows);
  expect(inFileOrder.rows.slice(0, 3)).toEqual([[1], [2], [701]]);
});

test("a later question starts from the groups that an earlier one computed, while there is room", async () => {
  const byTeam = { groupBy: [{ column: "team" }], measures: [{ fn: "sum", column: "spread", as: "total" }] };
  await expectAsShown(figures, byTeam);
  const before = await keptTables();
  await expectAsShown(figures, { ...byTeam, sort: [{ measure: 0 }], limit: 3 });
  await expectAsShown(figures, { steps: [{ name: "teams", ...byTeam }], measures: [{ fn: "avg", column: "total" }] });
  expect(await keptTables()).toEqual(before);

  vi.stubEnv("ASKFRAME_QUERY_MEMORY_MB", "1");
  await Promise.all(
    ["few", "rare", "few"].map((column) => expectAsShown(figures, { ...byTeam, groupBy: [{ column }] })),
  );
  vi.unstubAllEnvs();
  expect(await keptTables()).toEqual([]);
});
