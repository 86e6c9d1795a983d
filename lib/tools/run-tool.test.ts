import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { updateMeanings } from "@/lib/datasets/repository";
import { datasetFromFile } from "@/test/datasets";
import { runTool } from "./run-tool";

const employees = await datasetFromFile("data/employees.csv");
const run = (dataset, tool, args) => runTool(dataset, { tool, args }, { user: LOCAL_USER });
const count = { measures: [{ fn: "count" }] };

test("a repeated call is a new result from the same computation, until the dataset changes", async () => {
  const [first, second] = [await run(employees, "query", count), await run(employees, "query", count)];
  expect(second.id).not.toBe(first.id);
  expect(second.rows).toBe(first.rows);
  const filters = [{ column: "Department", op: "eq", value: "IT" }];
  const narrowed = await updateMeanings(employees.id, () => ({ defaultFilters: [{ table: "employees", filters }] }));
  expect((await run(narrowed, "query", count)).rows).toEqual([[4]]);
});

test("SQL that draws lots runs again", async () => {
  const args = { sql: "select random() from employees" };
  expect((await run(employees, "run_sql", args)).rows).not.toEqual((await run(employees, "run_sql", args)).rows);
});

test("a call on one user's earlier result is not answered from memory for another", async () => {
  const { id } = await run(employees, "query", { limit: 1 });
  const call = { tool: "query", args: { filters: [{ column: "Name", op: "in", result: id }] } };
  await runTool(employees, call, { user: LOCAL_USER });
  await expect(runTool(employees, call, { user: { ...LOCAL_USER, id: "other" } })).rejects.toMatchObject({
    status: 404,
  });
});
