import assert from "node:assert/strict";

export type Answer = (string | number)[][];
export type Reply = { rows: Answer; rowCount: number };
export type Measured = { times: Record<string, number>; answers: Record<string, Answer>; peakMegabytes?: number };

type Question = { tool: string; args?: object; answer?(reply: Reply): Answer };

const ofPay = (fn: string): object => ({ fn, column: "Salary" });
const totalPay = ofPay("sum");
const firstCell = ({ rows }: Reply): Answer => rows.map((row) => row.slice(0, 1));

/** `peers/frames.py` and `peers/danfo.ts` ask the same, under the same names. */
export const QUESTIONS: Record<string, Question> = {
  statistics: { tool: "calculate_salary_statistics" },
  group: { tool: "analyze_by_department" },
  "many groups": {
    tool: "query",
    args: { groupBy: [{ column: "Team" }], measures: [totalPay], sort: [{ measure: 0, desc: true }], limit: 10 },
  },
  filter: {
    tool: "find_employees_by_criteria",
    args: { min_salary: 80000, max_age: 45, department: "IT" },
    answer: ({ rowCount }) => [[rowCount]],
  },
  trend: { tool: "query", args: { groupBy: [{ column: "HireDate", grain: "month" }], measures: [totalPay] } },
  correlation: {
    tool: "analyze_experience_salary_correlation",
    answer: firstCell,
  },
};

const filters = [{ column: "Age", op: "gte", value: 30 }];

/** Three of them again, with a filter. */
export const FILTERED_QUESTIONS: Record<string, Question> = {
  "statistics, filtered": { tool: "query", args: { filters, measures: ["avg", "median", "max", "min"].map(ofPay) } },
  "group, filtered": {
    tool: "query",
    args: {
      filters,
      groupBy: [{ column: "Department" }],
      measures: [{ fn: "count" }, ofPay("avg"), { fn: "avg", column: "Age" }],
    },
  },
  "correlation, filtered": {
    tool: "correlate",
    args: { filters, x: "YearsExperience", y: "Salary" },
    answer: firstCell,
  },
};

/** The same rows in any order, with numbers equal to nine digits. */
export function assertAgree(ours: Answer, theirs: Answer, what: string): void {
  const inOrder = (rows: Answer): Answer[number] =>
    rows.toSorted((a, b) => String(a[0]).localeCompare(String(b[0]))).flat();
  const [left, right] = [inOrder(ours), inOrder(theirs)];
  assert.equal(left.length, right.length, `${what}: the answers differ in size`);
  left.forEach((cell, index) => {
    const other = right[index];
    const same = typeof cell === "number" ? Math.abs(cell - Number(other)) <= Math.abs(cell) * 1e-9 : cell === other;
    assert.ok(same, `${what}: Askframe has ${cell}, the peer ${other}`);
  });
}
