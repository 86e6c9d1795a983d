// Checks the four employee tools, through HTTP, against an implementation on Danfo.js.
import { fileURLToPath } from "node:url";
import {
  byDepartment,
  type Criteria,
  experienceCorrelation,
  findEmployees,
  loadFrame,
  salaryStatistics,
} from "./peers/danfo";
import { type Answer, assertAgree } from "./questions";
import { withServer } from "./server";
import { tableFile } from "./tables";

const CRITERIA: Criteria[] = [
  {},
  { min_salary: 80000, department: "IT" },
  { min_salary: 62000, max_age: 30 },
  { max_age: 0 },
];
const files = [fileURLToPath(new URL("../data/employees.csv", import.meta.url)), await tableFile("narrow", 1000)];

let agreed = 0;
await withServer(async (client) => {
  for (const file of files) {
    const [{ id }, frame] = [await client.uploadFile(file), await loadFrame(file)];
    const check = async (tool: string, expected: Answer, args: Criteria = {}): Promise<void> => {
      const { rows } = await client.tool(id, tool, args);
      const ours = rows.map((row: Answer[number]) => row.slice(0, expected[0]?.length));
      assertAgree(ours, expected, `${tool} ${JSON.stringify(args)} on ${file}`);
      agreed++;
    };
    await check("calculate_salary_statistics", salaryStatistics(frame));
    await check("analyze_by_department", byDepartment(frame));
    await check("analyze_experience_salary_correlation", experienceCorrelation(frame));
    for (const criteria of CRITERIA)
      await check("find_employees_by_criteria", findEmployees(frame, criteria), criteria);
  }
});
console.log(`Askframe and Danfo.js agree on ${agreed} answers.`);
