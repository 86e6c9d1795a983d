import { expect, test } from "vitest";
import { datasetFromFile } from "@/test/datasets";

test("reads the sample with its types and profiles", async () => {
  const [table] = (await datasetFromFile("data/employees.csv")).tables;
  expect(table.name).toBe("employees");
  expect(table.columns.map(({ type }) => type)).toEqual(["text", "integer", "number", "text", "boolean", "integer"]);
  expect(table.columns[3].profile.values[0]).toEqual({ value: "IT", count: 4 });
});
