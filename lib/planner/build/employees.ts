import type { ToolCall } from "@/lib/tools/tool";
import { STATISTICS } from "../grammar/measure-rules";
import { is } from "../grammar/rewrite";
import type { Token } from "../read/token";
import type { Clause } from "./clause";

function employeeTool(clause: Clause, subject: Token): string | undefined {
  const { salary, department, experience } = clause.context.vocabulary.roles;
  const name = subject.fields.length === 1 ? subject.fields[0]?.name : "";
  const analysed = is(subject, "column") && clause.has("analyse") && !clause.has("correlation|distribution");
  if (name === salary && (analysed || subject.measures.length === STATISTICS.length))
    return "calculate_salary_statistics";
  if (name === salary && experience && clause.has("correlation")) return "analyze_experience_salary_correlation";
  const compared = is(subject, "column") && clause.has("vs");
  return name === department && (analysed || compared) && !clause.has("rows") ? "analyze_by_department" : undefined;
}

/** The employee tool that a clause asks for in so many words: "salary statistics", 比较各部门, 薪资相关性. */
export function employeeCall(clause: Clause): ToolCall | undefined {
  const [subject, another] = clause.peek("column|measure|filter|rank|limit|grain|every|chart|count");
  const tool = subject && !another ? employeeTool(clause, subject) : undefined;
  if (!tool) return undefined;
  clause.take("column|measure|correlation|vs");
  return { tool, args: {} };
}
