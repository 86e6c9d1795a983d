import fc from "fast-check";
import { expect, test } from "vitest";
import { engineFor } from "@/lib/datasets/engine-for";
import { datasetFromText } from "@/test/datasets";
import { nearly, query } from "@/test/query/ask";
import { plans, tables, toCsv } from "@/test/query/random-plans";
import { evaluate } from "@/test/query/row-by-row";

const SEED = Number(process.env.SEED ?? 1);
const TABLES = Number(process.env.TABLES ?? 4);
const PLANS_PER_TABLE = 75;

/** Where a plan leaves the order open, rows are compared in the order of their keys. */
function comparable(rows, plan) {
  if (plan.select && !plan.limitPer) return rows;
  const keys = (row) => JSON.stringify(row.slice(0, plan.groupBy?.length ?? 1));
  return rows.toSorted((a, b) => (keys(a) < keys(b) ? -1 : 1));
}

test.each(fc.sample(tables, { seed: SEED, numRuns: TABLES }).map((table, index) => ({ table, index })))(
  "random plans agree with a row-by-row evaluation, and with their own SQL, on table $index",
  async ({ table, index }) => {
    const dataset = await datasetFromText("random.csv", toCsv(table));
    const agrees = async (plan) => {
      const result = await query(dataset, plan);
      const [through] = result.notes.find(({ code }) => code === "compared-to-date")?.message.match(/[\d-]{10}/) ?? [];
      const expected = evaluate(table, plan, through);
      expect(comparable(result.rows, plan)).toEqual(nearly(comparable(expected, plan)));
      expect(result.rowCount).toBe(expected.length);
      if (plan.groupBy && plan.sort && !plan.limitPer) {
        const figures = (rows) => rows.map((row) => row.slice(plan.groupBy.length));
        expect(figures(result.rows)).toEqual(nearly(figures(expected)));
      }
      expect((await engineFor(dataset).run(result.sql)).rows).toEqual(nearly(result.rows));
      const chinese = await query(dataset, result.plan, "zh");
      expect(chinese.rows).toEqual(nearly(result.rows));
      const words = [result, chinese].flatMap(({ summary, notes }) => [
        summary,
        ...notes.map(({ message }) => message),
      ]);
      expect(words.join(" ")).not.toMatch(/undefined|NaN|null|\[object/);
    };
    await fc.assert(fc.asyncProperty(plans, agrees), { seed: SEED * 1000 + index, numRuns: PLANS_PER_TABLE });
  },
  60_000,
);
