import { z } from "zod";
import { unique } from "@/lib/base/lists";
import type { Filter, Measure } from "@/lib/plan/plan";
import { correlate } from "./analysis/correlate";
import { employeeTable, type Role, requireRoles } from "./employee-roles";
import { preparePlan } from "./query";
import { type AnyTool, defineTool } from "./tool";

export const STATISTICS = ["avg", "median", "max", "min"] as const;

const noArguments = z.strictObject({});

function needs(...roles: Role[]): AnyTool["fits"] {
  return (schema) => employeeTable(schema, roles) !== undefined;
}

const salaryStatistics = defineTool({
  name: "calculate_salary_statistics",
  description: "Average, median, maximum and minimum salary of all employees.",
  input: noArguments,
  fits: needs("salary"),
  prepare(_, schema) {
    const { table, roles } = requireRoles(schema, ["salary"]);
    const measures = STATISTICS.map((fn) => ({ fn, column: roles.salary }));
    return preparePlan({ table, measures }, schema);
  },
});

const byDepartment = defineTool({
  name: "analyze_by_department",
  description: "Head count, average salary and average age of each department.",
  input: noArguments,
  fits: needs("department", "salary"),
  prepare(_, schema) {
    const { table, roles } = requireRoles(schema, ["department", "salary"]);
    const averages = [roles.salary, roles.age].flatMap((column): Measure[] => (column ? [{ fn: "avg", column }] : []));
    return preparePlan(
      { table, groupBy: [{ column: roles.department }], measures: [{ fn: "count" }, ...averages] },
      schema,
    );
  },
});

const byCriteria = defineTool({
  name: "find_employees_by_criteria",
  description: "List employees by minimum salary, maximum age (both inclusive) or department.",
  input: z.strictObject({
    min_salary: z.number().optional(),
    max_age: z.number().optional(),
    department: z.string().max(2000).optional(),
  }),
  fits: needs("name", "salary"),
  prepare({ min_salary, max_age, department }, schema) {
    const criteria = [
      { role: "salary", op: "gte", value: min_salary },
      { role: "age", op: "lte", value: max_age },
      { role: "department", op: "eq", value: department },
    ] as const;
    const given = criteria.flatMap(({ value, ...criterion }) => (value === undefined ? [] : { ...criterion, value }));
    const { table, roles } = requireRoles(schema, unique(["salary" as const, ...given.map(({ role }) => role)]));
    const filters = given.map(({ role, op, value }): Filter => ({ column: roles[role], op, value }));
    const select = roles.name
      ? [roles.name, roles.department, roles.salary, roles.age].filter((name) => name != null)
      : undefined;
    return preparePlan({ table, filters, select }, schema);
  },
});

const experienceCorrelation = defineTool({
  name: "analyze_experience_salary_correlation",
  description: "Pearson's correlation of years of experience with salary.",
  input: noArguments,
  fits: needs("experience", "salary"),
  prepare(_, schema) {
    const { table, roles } = requireRoles(schema, ["experience", "salary"]);
    return correlate.prepare({ table, x: roles.experience, y: roles.salary }, schema);
  },
});

export const employeeTools: AnyTool[] = [salaryStatistics, byDepartment, byCriteria, experienceCorrelation];
