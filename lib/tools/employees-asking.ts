import { describePlan } from "@/lib/plan/describe";
import { type Message, msg } from "@/lib/present/messages";
import type { Asking, Heard, Phrase } from "./asking/asking";
import { wordsOf } from "./asking/heard";
import { employeeTable, type Role } from "./employee-roles";
import { STATISTICS } from "./employees";

/** An employee tool runs where a question names its column and nothing else: "salary statistics", 比较各部门. */
function asking(
  tool: string,
  role: Role,
  label: (column: string) => Message,
  asks: (heard: Heard) => Phrase[],
): Asking {
  return {
    tool,
    precedes: true,
    propose(heard) {
      const [subject, another] = [
        ...heard.columns,
        ...heard.measures.map((one) => ({ ...one, ...one.measure })),
      ].filter((one, at, all) => all.findIndex(({ start }) => start === one.start) === at);
      const words = asks(heard);
      const employees = subject && !another && words[0] ? employeeTable(heard.schema, ["salary"]) : undefined;
      if (!subject?.column || employees?.table !== heard.table || employees.roles[role] !== subject.column) return [];
      return [{ args: {}, label: label(subject.column), used: [subject, ...words] }];
    },
  };
}

const ofColumn = (heard: Heard, kinds: string): Phrase[] => (heard.columns[0] ? wordsOf(heard, kinds) : []);

export const EMPLOYEE_ASKINGS: Asking[] = [
  asking(
    "calculate_salary_statistics",
    "salary",
    (column) => describePlan({ measures: STATISTICS.map((fn) => ({ fn, column })) }),
    (heard) =>
      heard.measures.map(({ measure }) => measure.fn).join() === STATISTICS.join()
        ? heard.measures
        : ofColumn(heard, "analyse"),
  ),
  asking(
    "analyze_experience_salary_correlation",
    "salary",
    (column) => msg("planner-experience", { column }),
    (heard) => ofColumn(heard, "correlation"),
  ),
  asking(
    "analyze_by_department",
    "department",
    (column) => msg("planner-staff-by", { column }),
    (heard) => (heard.tables[0] ? [] : ofColumn(heard, "analyse|vs")),
  ),
];
