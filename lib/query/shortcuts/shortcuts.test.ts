import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { LARGE_ROWS } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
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

test("a long tie at the top is kept whole", async () => {
  const { rowCount } = await query(figures, {
    select: ["rising", "few"],
    sort: [{ column: "few", desc: true }],
    limit: 3,
  });
  expect(rowCount).toBe(Math.floor(ROWS / 3));
});

test("a later question starts from the groups that an earlier one computed, while there is room", async () => {
  const keptTables = async () =>
    (await engineFor(figures).run("select table_name from duckdb_tables() where database_name = 'kept results'")).rows;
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
