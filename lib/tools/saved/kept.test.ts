import { expect, test, vi } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";
import { findTool } from "../registry";

test("a saved analysis runs again only when a meaning that it may rest on changes", async () => {
  const { id } = await datasetFromText("sales.csv", "Customer,Region,Sales\nA,East,10\nB,East,5\nC,West,1\n");
  const pareto = findTool("pareto");
  const { prepare } = pareto;
  let runs = 0;
  vi.spyOn(pareto, "prepare").mockImplementation(async (...given) => {
    const run = await prepare(...given);
    return (context) => {
      runs++;
      return run(context);
    };
  });
  const top = { name: "top", call: { tool: "pareto", args: { table: "sales", by: ["Customer"], view: "all" } } };
  const after = async (change) => [
    (await query(await updateMeanings(id, () => change), { table: "top" })).rowCount,
    runs,
  ];
  const region = { table: "sales", column: "Region" };
  expect(await after({ tables: [top] })).toEqual([3, 1]);
  expect(
    await after({ descriptions: [{ ...region, text: "Where" }], synonyms: [{ ...region, word: "zone" }] }),
  ).toEqual([3, 1]);
  expect(await after({ tables: [top, { name: "all", call: { tool: "query", args: { table: "sales" } } }] })).toEqual([
    3, 1,
  ]);
  const filters = [{ column: "Region", op: "eq", value: "East" }];
  expect(await after({ defaultFilters: [{ table: "sales", filters }] })).toEqual([2, 2]);
});
