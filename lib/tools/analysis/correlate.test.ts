import { expect, it } from "vitest";
import { analyse, expectClose, reference, refusal, tableOf, visits } from "@/test/analysis";

const dataset = await visits();

it.each([
  ["pearson", { x: "Minutes", y: "Fee" }],
  ["pearsonOfNoise", { x: "Noise", y: "Fee" }],
  ["pearsonFarFromZero", { x: "Clock", y: "Fee" }],
  ["spearman", { x: "Tier", y: "Fee", method: "spearman" }],
])("agrees with SciPy: %s", async (name, args) => {
  const result = await analyse(dataset, "correlate", args);
  expect(result.columns.map((column) => column.name)).toEqual(["r", "p", "n", "slope", "intercept"]);
  expectClose(result.rows[0], reference[name]);
  expect(result.chart).toMatchObject({ kind: "scatter", fit: { slope: result.rows[0][3] } });
  expect(result.chartData.rows).toHaveLength(reference[name][2]);
  expect(result.codes).toContain("blanks-left-out");
});

it.each([
  ["pearson", reference.matrix],
  ["spearman", reference.spearmanMatrix],
])("gives the %s matrix, strongest pair first", async (method, matrix) => {
  const { rows, chartData } = await analyse(dataset, "correlate", { method });
  expect(rows).toHaveLength(10);
  expect(rows[0].slice(0, 2)).toEqual(["Minutes", "Clock"]);
  for (const [x, y, r] of [...rows, ...chartData.rows]) expectClose([r], [matrix[x][y]]);
});

it("gives the same from a profile's sums as from the rows", async () => {
  const pair = { x: "Tier", y: "Noise" };
  const whole = await analyse(dataset, "correlate", pair);
  const filtered = await analyse(dataset, "correlate", { ...pair, filters: [{ column: "Tier", op: "gt", value: 0 }] });
  expect(whole.sql.length).toBeLessThan(filtered.sql.split("where")[0].length);
  expectClose(whole.rows[0], filtered.rows[0] as number[]);
});

it("says which of the strongest pairs may be chance", async () => {
  const rows = Array.from({ length: 40 }, (_, at) => [at * 1.5, at * 3 + (at % 3), ((at * 7) % 5) + 0.5]);
  const { notes } = await analyse(await tableOf("a,b,noise", rows), "correlate", {});
  expect(notes[0].message).toMatch(/^Chance alone could give the correlation of [ab] with noise and [ab] with noise.$/);
});

it("sets one column against the others", async () => {
  const { rows } = await analyse(dataset, "correlate", { y: "Fee" });
  expect(rows.map(([x]) => x)).toEqual(["Fee", "Fee", "Fee", "Fee"]);
});

it("samples a large scatter from every part of a repeating file, and says so", async () => {
  const rows = Array.from({ length: 8000 }, (_, at) => [at % 8, 3 * (at % 8) + 1, at]);
  const result = await analyse(await tableOf("a,b,rowid", rows), "correlate", { x: "a", y: "b" });
  expect(result.rows).toEqual([[expect.closeTo(1), 0, 8000, 3, 1]]);
  expect(result.chartData.rows.length).toBeLessThanOrEqual(1000);
  expect(new Set(result.chartData.rows.map(([a]) => a)).size).toBe(8);
  expect(result.codes).toContain("chart-shows-sample");
});

it("declines a constant column, too few rows and text", async () => {
  const flat = await tableOf(
    "a,b",
    Array.from({ length: 50 }, (_, at) => [0.1, at]),
  );
  await expect(analyse(flat, "correlate", { x: "a", y: "b" })).rejects.toMatchObject(refusal("correlation-none"));
  await expect(analyse(flat, "correlate", {})).rejects.toMatchObject(refusal("correlation-no-pairs"));
  const filters = [{ column: "Fee", op: "lt", value: 0 }];
  await expect(analyse(dataset, "correlate", { x: "Tier", y: "Fee", filters })).rejects.toThrow("at least 3 rows");
  await expect(analyse(dataset, "correlate", { x: "Site", y: "Fee" })).rejects.toMatchObject({ status: 400 });
});
