import { expect, test } from "vitest";
import { engineFor } from "@/lib/datasets/engine-for";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";

// Large enough for every shortcut; each must give what the SQL that is shown gives.
const lines = Array.from(
  { length: 1_000_000 },
  (_, at) => `${"abc"[at % 3]},${at % 11 ? ((at * 7919) % 999_983) / 100 : ""},${at % 41}`,
);
const big = await datasetFromText("big.csv", ["Team,Pay,Age", ...lines].join("\n"));

test("figures from the profile and from a bracketed percentile are those of the plain aggregates", async () => {
  const measures = ["Pay", "Age"].flatMap((column) =>
    ["avg", "median", "percentile", "min", "max"].map((fn) => ({ fn, column, p: 90 })),
  );
  const { rows, sql, notes } = await query(big, { measures });
  const [plain] = (await engineFor(big).run(sql)).rows;
  expect(rows).toEqual([plain.map((figure) => expect.closeTo(figure, 7))]);
  expect(notes.map(({ message }) => message)).toEqual(["90,910 rows with a blank Pay are left out."]);
});

test("a ranking within groups that skips hopeless rows keeps every tie", async () => {
  const { rowCount } = await query(big, { sort: [{ column: "Age" }], limit: 2, limitPer: "Team" });
  expect(rowCount).toBe(Math.ceil(1_000_000 / 41));
});
