import type { Measure, Plan } from "@/lib/query/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { misplaced, pick } from "../grammar/halt";
import { defaultMeasure, STATISTICS } from "../grammar/measure-rules";
import { is, isQuantity } from "../grammar/rewrite";
import { lastDay, settled, timeField } from "../grammar/time-rules";

import { periodBefore } from "../read/periods";
import type { Token } from "../read/token";
import { type Clause, compact } from "./clause";
import { mergeFilters } from "./follow-up";

/** The arguments of the call before, whatever its tool. */
export type Earlier = Plan & { measure?: Measure };

/** The arguments of a tool, other than `table` and `filters`. `measure` is that of the question before, if any. */
type Reader = (clause: Clause, word: Token, measure?: Measure) => object;

const names = (words: Token[], fits?: typeof isQuantity): string[] => [
  ...new Set(words.map((word) => pick(word, fits).name)),
];

function onlyColumn(clause: Clause, tags = "column"): string | undefined {
  const word = clause.takeOne(tags);
  return word && pick(word, tags === "quantity" ? isQuantity : undefined).name;
}

function measureOf(clause: Clause, word: Token, earlier?: Measure): Measure {
  const named = clause.takeOne("measure|quantity");
  if (named) return named.measures[0] ?? defaultMeasure(pick(named, isQuantity));
  const [thing] = clause.take("column", ({ thing, by }) => thing === true && !by);
  if (thing) return { fn: "count_distinct", column: pick(thing).name };
  return clause.has("rows") ? { fn: "count" } : (earlier ?? misplaced([word]));
}

const explainChange: Reader = (clause, word, earlier) => {
  clause.take("change|moved|show|more|than|cmp|vs|between");
  const [during, other, third] = clause.take("filter:time");
  if (third) misplaced([third]);
  const time = during?.fields[0] ?? timeField(clause.context, clause.tokens, word);
  const { op, values } = during?.filters[0] ?? {};
  if (during && !values && op !== "period" && op !== "eq") misplaced([during]);
  const unit = during?.period?.grain ?? (time.role === "year" ? "year" : "month");
  const last = during
    ? (settled(clause.context, during, time).fixed ?? misplaced([during]))
    : periodBefore(lastDay(time), unit, 0);
  const start = new Date(last.replace(/Q(\d)/, (_, quarter) => String(quarter * 3).padStart(2, "0")));
  const back = clause.has("show:yoy_pct") ? { year: 1, quarter: 4, month: 12, week: 52, day: 365 }[unit] : 1;
  const base = other
    ? (settled(clause.context, other, time).fixed ?? misplaced([other]))
    : periodBefore(start, unit, back);
  const [from, to] = values?.map(String) ?? [base, last].sort();
  return { measure: measureOf(clause, word, earlier), time: time.name, from, to, by: onlyColumn(clause) };
};

const forecast: Reader = (clause, word, earlier) => {
  const time = timeField(clause.context, clause.tokens, word);
  clause.take("time|trend");
  const ahead = clause.takeOne("ahead");
  const named = clause.takeOne("every|grain")?.arg;
  const months: Record<string, number> = { month: 1, quarter: 3, year: 12 };
  // A year or a quarter ahead is best seen month by month.
  const grain =
    named ??
    (time.role === "date" && months[ahead?.grain ?? "month"] && ahead?.number === 1
      ? "month"
      : (ahead?.grain ?? "month"));
  const length = ahead?.grain && ahead.grain !== grain ? Number(months[ahead.grain]) / Number(months[grain]) : 1;
  const periods = (ahead?.number ?? 6) * length;
  if (!Number.isInteger(periods) || periods < 1) misplaced([ahead ?? word]);
  return { measure: measureOf(clause, word, earlier), time: time.name, grain, periods };
};

const compareGroups: Reader = (clause, word) => {
  clause.take("change|between|vs|more|cmp|than|whether|any|by|fn:avg|distinct");
  const [control] = clause.take("control");
  const controls = clause.take("column", ({ start }) => start > (control?.start ?? Number.POSITIVE_INFINITY));
  const [pair] = clause.take("filter:list", ({ filters }) => filters[0]?.values?.length === 2);
  const columns = clause.take("column|measure");
  const outcome = columns.find((one) => !one.by && is(one, "quantity|measure|flag")) ?? misplaced([word]);
  const [by, extra] = names([...(pair ? [pair] : []), ...columns.filter((one) => one !== outcome)]);
  if (!by || extra) misplaced([word]);
  return { column: pick(outcome).name, by, groups: pair?.filters[0]?.values, control: names(controls) };
};

export const READERS: Record<string, Reader> = {
  correlate: (clause, word) => {
    clause.take("between|to|vs|whether|any|relation|by:by|chart:scatter|chart:heatmap");
    const [x, y, third] = names(clause.take("quantity"), isQuantity);
    if (third) misplaced([word]);
    return { x, y, method: clause.take("method").length > 0 ? "spearman" : undefined };
  },
  profile: (clause) => ({ column: onlyColumn(clause) }),
  outliers: (clause, word) => {
    clause.take("whether|any");
    return { column: onlyColumn(clause, "quantity") ?? misplaced([word]) };
  },
  key_drivers: (clause, word) => {
    clause.take("top|many|most|share|more:gt");
    return { column: onlyColumn(clause) ?? misplaced([word]) };
  },
  highlights: (clause) => {
    clause.take("any|whether");
    return {};
  },
  compare_groups: compareGroups,
  explain_change: explainChange,
  forecast,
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
  // "Why?" and "forecast that" go on from the question before, with its filters.
  const continues = /change|forecast/.test(tool) && !clause.has("measure|quantity|rows|key");
  const inherited = continues ? earlier.filters : [];
  const args: { time?: string } | undefined = READERS[tool]?.(clause, word, earlier.measure ?? earlier.measures?.[0]);
  if (inherited?.some(({ column }) => column === args?.time) && tool === "explain_change" && !clause.has("filter:time"))
    misplaced([word]);
  const filters = mergeFilters(
    inherited?.filter(({ column }) => column !== args?.time),
    clause.takeFilters(),
  );
  return { tool, args: compact({ ...args, filters }) };
}

function employeeTool(clause: Clause, subject: Token): string | undefined {
  const { salary, department, experience } = clause.context.vocabulary.roles;
  const name = subject.fields.length === 1 ? subject.fields[0]?.name : "";
  if (is(subject, "measure"))
    return name === salary && subject.measures.length === STATISTICS.length ? "calculate_salary_statistics" : undefined;
  if (!is(subject, "column")) return undefined;
  if (name === salary && experience && clause.has("tool:correlate")) return "analyze_experience_salary_correlation";
  if (!clause.has("analyse") || clause.has("tool|distribution")) return undefined;
  if (name === salary) return "calculate_salary_statistics";
  return name === department && !clause.has("rows") ? "analyze_by_department" : undefined;
}

/** The employee tool that a clause asks for in so many words: "salary statistics", 按部门分析, 薪资相关性. */
export function employeeCall(clause: Clause): ToolCall | undefined {
  const [subject, another] = clause.peek("column|measure|filter|rank|limit|grain|every|chart|count");
  const tool = subject && !another ? employeeTool(clause, subject) : undefined;
  if (!tool) return undefined;
  clause.take("column|measure|tool:correlate");
  return { tool, args: {} };
}
