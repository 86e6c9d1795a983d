import { uniqueByContent } from "@/lib/base/lists";
import { type Filter, type Plan, planSchema } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";
import type { ToolCall } from "@/lib/tools/tool";
import { analysisCall, type Earlier, employeeCall, READERS } from "./build/analysis";
import { type Clause, compact } from "./build/clause";
import { followUpPlan, isFollowUp, mergeFilters } from "./build/follow-up";
import { queryPlan } from "./build/query";
import { yesNoPlan } from "./build/yes-no";
import { attempt, misplaced, type Unplanned } from "./grammar/halt";
import { parse, sentencesOf } from "./grammar/parse";
import { is } from "./grammar/rewrite";
import type { Token } from "./read/token";
import type { Vocabulary } from "./read/vocabulary";
import { rejectUnknown } from "./unknown";

export type Planned = { kind: "calls"; calls: ToolCall[]; notes: Message[] } | Unplanned;

/** Conditions that no row could meet together show that the words meant something else. */
function contradict(filters: Filter[]): boolean {
  const required = filters.filter(({ or }) => or === undefined);
  const clash = (a: Filter, b: Filter): boolean =>
    (/^(eq|period)$/.test(a.op) && a.op === b.op) ||
    (/^gt/.test(a.op) && /^lt/.test(b.op) && Number(a.value) > Number(b.value));
  return required.some((a) => required.some((b) => a !== b && a.column === b.column && clash(a, b)));
}

function queryCall(plan: Plan, clause: Clause, earlier: Earlier): ToolCall {
  // "Their" in "list departments and their sizes" has its noun in the same clause.
  const inherits = clause.all("they|rows|column")[0]?.kind === "they" && !clause.has("whole|all");
  // Filters can be carried over, but not the rows that a ranking or another tool picked.
  const picked = Object.keys(earlier).some((key) => /^(limit|nth|having|sql|min_salary|max_age|department)$/.test(key));
  if (inherits && picked) misplaced(clause.all("they"));
  const filters = uniqueByContent(mergeFilters(inherits ? earlier.filters : [], plan.filters));
  // "Makers with no jets" and "makers of A and B" are about sets of rows, which a filter on single rows can't say.
  const ofSets = clause.tokens.find((word) => is(word, "filter:list") || word.negation === "lacks");
  const overRows = plan.distinct || (plan.measures?.[0]?.fn === "count_distinct" && !plan.groupBy?.length);
  if (ofSets && overRows && plan.select?.[0] !== clause.context.vocabulary.label?.name) misplaced([ofSets]);
  // Two customers of one name stay two.
  const things = clause.all("column").flatMap(({ thing, fields }) => (thing ? fields : []));
  const keys = new Map(things.map(({ name, key = name }) => [name, key]));
  const groupBy = plan.groupBy?.flatMap((one) => [one, { ...one, column: keys.get(one.column) ?? one.column }]);
  const checked = planSchema.safeParse(compact({ ...plan, filters, groupBy: uniqueByContent(groupBy ?? []) }));
  return checked.success && !contradict(filters) ? { tool: "query", args: checked.data } : misplaced([]);
}

function callFor(clause: Clause, previous?: ToolCall): ToolCall {
  const earlier: Earlier = previous?.args ?? {};
  const [tool] = clause.peek("tool");
  const named = employeeCall(clause) ?? (tool && analysisCall(clause, tool, earlier));
  if (named) return named;
  // "Does age go with salary?" gets a scatter plot, not a yes or no.
  const relates = clause.has("relation") && clause.peek("quantity").length === 2;
  if ((clause.inverted || clause.has("whether")) && !relates) return queryCall(yesNoPlan(clause), clause, earlier);
  if (!previous || !isFollowUp(clause)) return queryCall(queryPlan(clause), clause, earlier);
  if (previous.tool === "query") return queryCall(followUpPlan(clause, earlier), clause, {});
  const filters = clause.takeFilters();
  if (filters.length === 0 || !takesTable(previous)) misplaced([]);
  return { ...previous, args: { ...earlier, filters: mergeFilters(earlier.filters, filters) } };
}

/** Whether a tool has the arguments `table` and `filters`. */
export function takesTable({ tool }: ToolCall): boolean {
  return tool === "query" || Object.hasOwn(READERS, tool);
}

/** The planner proper: a pure function from a question's tokens to calls, a choice or a refusal. */
export function understand(tokens: Token[], vocabulary: Vocabulary, today: Date, previous?: ToolCall): Planned {
  return attempt((): Planned => {
    rejectUnknown(tokens, vocabulary);
    const context = { vocabulary, today, notes: tokens.flatMap(({ note }) => note ?? []) };
    const calls: ToolCall[] = [];
    for (const sentence of sentencesOf(tokens)) {
      const clause = parse(sentence, context);
      calls.push(callFor(clause, calls.at(-1) ?? previous));
      clause.finish();
    }
    return { kind: "calls", calls: uniqueByContent(calls), notes: uniqueByContent(context.notes) };
  });
}
