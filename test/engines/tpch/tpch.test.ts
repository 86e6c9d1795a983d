import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { engineFor } from "@/lib/datasets/engine-for";
import type { Cell } from "@/lib/engines/engine";
import { pageOfRows } from "@/lib/results/rows";
import { runTool } from "@/lib/tools/run-tool";
import { KINDS } from "../warehouses";
import { tpchFile, tpchOn } from "./data";
import { PLANS } from "./plans";

const file = await tpchFile();
const statements = readFileSync(new URL("queries.sql", import.meta.url), "utf8")
  .trim()
  .split(";")
  .slice(0, -1);
const answers = await Promise.all(statements.map(async (sql) => (await engineFor(file).run(sql)).rows));

/** Doubles are added in different orders, and the import trims text. */
function near(cell: Cell) {
  if (typeof cell === "number") return expect.closeTo(cell, 11 - Math.log10(Math.abs(cell) || 1));
  return cell;
}
const trimmed = (cell: Cell) => (typeof cell === "string" ? cell.trim() : cell);

test("each of the 22 has an answer that tells right from wrong", () => {
  expect([PLANS.length, answers.length]).toEqual([22, 22]);
  expect(answers.flatMap((rows, at) => (rows[0]?.at(-1) ? [] : at + 1))).toEqual([]);
  expect(JSON.stringify(PLANS)).not.toContain('"sql"');
});

describe.each(["duckdb", ...KINDS] as const)("on %s, a plan equals plain SQL", (kind) => {
  let dataset: StoredDataset;
  beforeAll(async () => {
    dataset = kind === "duckdb" ? file : await tpchOn(kind);
  });

  test.each(PLANS.map((_, at) => at + 1))("query %i", async (number) => {
    const result = await runTool(dataset, { tool: "query", args: PLANS[number - 1] }, { user: LOCAL_USER });
    const rows = await pageOfRows(result, dataset, { offset: 0, limit: 1000 });
    expect(
      rows.map((row) => row.map(trimmed)),
      result.sql,
    ).toEqual(answers[number - 1]?.map((row) => row.map(near)));
  });
});
