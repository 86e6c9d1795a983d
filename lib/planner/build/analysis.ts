import { uniqueByContent } from "@/lib/base/lists";
import { periodBefore } from "@/lib/language/periods";
import type { Measure, Plan } from "@/lib/plan/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { misplaced, pick } from "../grammar/halt";
import { countOf, defaultMeasure, STATISTICS } from "../grammar/measure-rules";
import { is } from "../grammar/rewrite";
import { fixed, lastDay } from "../grammar/time-rules";
import { isQuantity } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact } from "./clause";
import { mergeFilters } from "./follow-up";

/** The arguments of the call before, whatever its tool. */
export type Earlier = Plan & { measure?: Measure };

/** The arguments of a tool, other than `table` and `filters`. `measure` is that of the question before, if any. */
type Reader = (clause: Clause, word: Token, measure?: Measure) => object;

const MONTHS_IN: Record<string, number> = { month: 1, quarter: 3, year: 12 };
const IN_A_YEAR = { year: 1, quarter: 4, month: 12, week: 52, day: 365 };

const names = (words: Token[], fits?: typeof isQuantity): string[] =>
  uniqueByContent(words.map((word) => pick(word, fits).name));

function onlyColumn(clause: Clause, fits?: typeof isQuantity): string | undefined {
  const word = clause.takeOne("column");
  return word && pick(word, fits).name;
}

function measureOf(clause: Clause, word: Token, earlier?: Measure): Measure {
  const named = clause.takeOne("measure|quantity");
  if (named) return named.measures[0] ?? defaultMeasure(pick(named, isQuantity));
  const [noun] = [...clause.take("column", ({ thing, by }) => thing === true && !by), ...clause.all("rows")];
  return noun ? countOf(noun) : (earlier ?? misplaced([word]));
}

const explainChange: Reader = (clause, word, earlier) => {
  const [during, other, third] = clause.take("filter:time");
  const { op = "eq", values } = during?.filters[0] ?? {};
  if (third || !/^(eq|period|in|between)$/.test(op) || during?.filters[0]?.part) misplaced(clause.all("filter:time"));
  const time = during?.fields[0] ?? clause.timeField(word);
  const unit = during?.period?.grain ?? (time.role === "year" ? "year" : "month");
  const periodOf = (one: Token): string => String(fixed(clause.context, one, time));
  const last = during ? periodOf(during) : periodBefore(lastDay(time), unit, 0);
  const start = new Date(last.replace(/Q(\d)/, (_, quarter) => String(quarter * 3).padStart(2, "0")));
  const base = other ? periodOf(other) : periodBefore(start, unit, clause.has("show:yoy_pct") ? IN_A_YEAR[unit] : 1);
  const [from, to] = values?.map(String) ?? [base, last].sort();
  return { measure: measureOf(clause, word, earlier), time: time.name, from, to, by: onlyColumn(clause) };
};

const forecast: Reader = (clause, word, earlier) => {
  const time = clause.timeField(word);
  const { number = 6, grain: unit } = clause.takeOne("ahead") ?? {};
  // A year or a quarter ahead is best seen month by month.
  const monthly = !unit || (time.role === "date" && number === 1 && unit in MONTHS_IN);
  const grain = clause.takeOne("every|grain")?.arg ?? (monthly ? "month" : unit);
  const periods = !unit || unit === grain ? number : (number * Number(MONTHS_IN[unit])) / Number(MONTHS_IN[grain]);
  if (!Number.isInteger(periods) || periods < 1) misplaced([word]);
  return { measure: measureOf(clause, word, earlier), time: time.name, grain, periods };
};

const compareGroups: Reader = (clause, word) => {
  const [control] = clause.take("control");
  const controls = clause.take("column", ({ start }) => start > (control?.start ?? Number.POSITIVE_INFINITY));
  const [pair] = clause.take("filter:list", ({ filters }) => filters[0]?.values?.length === 2);
  const columns = clause.take("column|measure");
  const outcome = columns.find((one) => !one.by && is(one, "quantity|measure|flag")) ?? misplaced([word]);
  const [by, extra] = names([...(pair ? [pair] : []), ...columns.filter((one) => one !== outcome)]);
  if (!by || extra) misplaced([word]);
  return { column: pick(outcome).name, by, groups: pair?.filters[0]?.values, control: names(controls) };
};

const correlate: Reader = (clause, word) => {
  const [x, y, third] = names(clause.take("quantity"), isQuantity);
  return third ? misplaced([word]) : { x, y, method: clause.has("method") ? "spearman" : undefined };
};

/** Each tool's reader, and the words that only repeat what the tool does. */
export const READERS: Record<string, [Reader, string]> = {
  correlate: [correlate, "between|to|vs|whether|relation|by:by|chart:scatter|chart:heatmap|method"],
  profile: [(clause) => ({ column: onlyColumn(clause) }), ""],
  outliers: [(clause, word) => ({ column: onlyColumn(clause, isQuantity) ?? misplaced([word]) }), "whether"],
  key_drivers: [(clause, word) => ({ column: onlyColumn(clause) ?? misplaced([word]) }), "top|many|most|share|more:gt"],
  highlights: [() => ({}), "whether"],
  compare_groups: [compareGroups, "change|between|vs|more|cmp|than|whether|by|fn:avg|distinct"],
  explain_change: [explainChange, "change|moved|show|more|than|cmp|vs|between"],
  forecast: [forecast, "time|trend"],
};

/** The tool that a clause's words ask for, where the same word can ask for several. */
function toolFor(clause: Clause, word: Token): string {
  const columns = new Set(clause.peek("column").map(({ fields }) => fields[0])).size;
  if (!is(word, "tool:key_drivers|tool:explain_change"))
    return word.arg === "highlights" && columns > 0 ? "profile" : word.arg;
  if (clause.has("change|moved|filter:time|show") || (columns === 0 && word.arg === "explain_change"))
    return "explain_change";
  if (columns < 2) return "key_drivers";
  return clause.peek("quantity").length === columns ? "correlate" : "compare_groups";
}

/** The call for a clause with a word such as "why", "forecast" or "outliers". */
export function analysisCall(clause: Clause, word: Token, earlier: Earlier): ToolCall {
  clause.take("tool", ({ arg }) => arg === word.arg || /driver|change/.test(arg));
  const tool = toolFor(clause, word);
  const [read, repeated] = READERS[tool] ?? misplaced([word]);
  clause.take(repeated);
  const args: { time?: string } = read(clause, word, earlier.measure ?? earlier.measures?.[0]);
  // "Why?" and "forecast that" go on from the question before, with its filters but not with its period.
  const inherited = (args.time && !clause.has("measure|quantity|rows|key") && earlier.filters) || [];
  const kept = inherited.filter(({ column }) => column !== args.time);
  if (kept.length < inherited.length && tool === "explain_change" && !clause.has("filter:time")) misplaced([word]);
  return { tool, args: compact({ ...args, filters: mergeFilters(kept, clause.takeFilters()) }) };
}

function employeeTool(clause: Clause, subject: Token): string | undefined {
  const { salary, department, experience } = clause.context.vocabulary.roles;
  const name = subject.fields.length === 1 ? subject.fields[0]?.name : "";
  const analysed = is(subject, "column") && clause.has("analyse") && !clause.has("tool|distribution");
  if (name === salary && (analysed || subject.measures.length === STATISTICS.length))
    return "calculate_salary_statistics";
  if (name === salary && experience && clause.has("tool:correlate")) return "analyze_experience_salary_correlation";
  return name === department && analysed && !clause.has("rows") ? "analyze_by_department" : undefined;
}

/** The employee tool that a clause asks for in so many words: "salary statistics", 按部门分析, 薪资相关性. */
export function employeeCall(clause: Clause): ToolCall | undefined {
  const [subject, another] = clause.peek("column|measure|filter|rank|limit|grain|every|chart|count");
  const tool = subject && !another ? employeeTool(clause, subject) : undefined;
  if (!tool) return undefined;
  clause.take("column|measure|tool:correlate");
  return { tool, args: {} };
}
