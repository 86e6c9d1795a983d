import { expect, test } from "vitest";
import { schemaOf } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { call } from "@/test/query/ask";
import { toolsFor } from "./registry";

const employees = await datasetFromFile("data/employees.csv");

const offered = (dataset) => toolsFor(schemaOf(dataset)).map(({ name }) => name);
const found = async (args) => (await call(employees, "find_employees_by_criteria", args)).rows.map(([name]) => name);

test("salary statistics are the average, median, maximum and minimum", async () => {
  expect((await call(employees, "calculate_salary_statistics")).rows).toEqual([[81250.1875, 81500.375, 120000, 50000]]);
});

test("departments have a head count and two averages, and a bar chart", async () => {
  const { rows, chart, summary } = await call(employees, "analyze_by_department");
  expect(rows).toEqual([
    ["IT", 4, 84500.25, 33],
    ["Finance", 2, 91000, 36.5],
    ["HR", 2, 65000.25, 29.5],
  ]);
  expect(chart).toMatchObject({ kind: "bar", x: "Department" });
  expect(summary).toContain("Finance has the highest average Salary (91K), and HR the lowest (65K)");
});

test("criteria are inclusive, zero is a bound, and case does not matter", async () => {
  expect(await found({ min_salary: 62000, max_age: 30 })).toEqual(["Bob", "Diana"]);
  expect(await found({ max_age: 0 })).toEqual([]);
  expect(await found({ min_salary: 80000, department: "it", max_age: null })).toEqual(["Charlie", "Eve", "Hank"]);
  await expect(found({ max_age: "old" })).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining("max_age"),
  });
});

test("the correlation is Pearson's", async () => {
  expect((await call(employees, "analyze_experience_salary_correlation")).rows[0][0]).toBeCloseTo(0.9593, 4);
});

test("roles are guessed from Chinese headers, with or without a unit", async () => {
  const staff = await datasetFromText(
    "员工.csv",
    "姓名,月薪（元）,所属部门,工龄\n甲,9000,研发,1\n乙,12000,研发,4\n丙,7000,行政,2\n",
  );
  expect((await call(staff, "analyze_by_department")).rows).toEqual([
    ["研发", 2, 10500],
    ["行政", 1, 7000],
  ]);
  expect(offered(staff)).toContain("analyze_experience_salary_correlation");
  await expect(call(staff, "find_employees_by_criteria", { max_age: 30 })).rejects.toThrow(/age/);
});

test("the tools are offered only where the roles are filled, and the user can fill them", async () => {
  const crew = await datasetFromText("crew.csv", "Who,Fee,PercentSalaryHike\nAnn,10,3\nBo,30,4\n");
  expect(offered(crew)).not.toContain("calculate_salary_statistics");
  const told = await updateMeanings(crew.id, () => ({ roles: [{ role: "salary", table: "crew", column: "Fee" }] }));
  expect((await call(told, "calculate_salary_statistics")).rows).toEqual([[20, 20, 30, 10]]);
});
