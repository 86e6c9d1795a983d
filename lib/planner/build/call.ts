import { uniqueByContent } from "@/lib/base/lists";
import { isHan } from "@/lib/language/text";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { type Filter, type Plan, planSchema } from "@/lib/plan/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { attempt, misplaced } from "../grammar/halt";
import { parse } from "../grammar/parse";
import { type Context, is } from "../grammar/rewrite";
import { isTotalled } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact } from "./clause";
import { withoutDoubts } from "./doubts";
import { followUpPlan, inheritedFilters, isFollowUp } from "./follow-up";
import { queryPlan } from "./query";
import { yesNoPlan } from "./yes-no";

/** Conditions that no row could meet together show that the words meant something else. */
function contradict(filters: Filter[]): boolean {
  const required = filters.filter(({ or }) => or === undefined);
  const clash = (a: Filter, b: Filter): boolean =>
    (a.part === b.part && [a, b].every(({ op }) => /^(eq|period|in)$/.test(op))) ||
    (/^gt/.test(a.op) && /^lt/.test(b.op) && Number(a.value) > Number(b.value));
  return required.some((a) => required.some((b) => a !== b && a.column === b.column && clash(a, b)));
}

/** "Customers of both A and B", "only A" and "never A" are about sets of rows, which no filter on single rows can say. */
function rejectSets(plan: Plan, clause: Clause): void {
  const counts = plan.measures?.[0]?.fn.startsWith("count");
  if (clause.has("both") && clause.has("filter:list") && counts) misplaced(clause.all("both"));
  const pinned = plan.filters?.some(({ column, op }) => op === "eq" && column === plan.measures?.[0]?.column);
  if (pinned && plan.measures?.[0]?.fn === "count_distinct") misplaced(clause.all("measure"));
  const ofThings = plan.distinct || plan.measures?.[0]?.fn === "count_distinct";
  if (!ofThings || (plan.select?.[0] ?? "") === clause.context.vocabulary.label?.name) return;
  // "How many customers have sales over 10k" is about each one's total.
  const isOfTotal = ({ fields: [field], filters: [one] }: Token): unknown =>
    field?.additive &&
    /^([gl]t|between)/.test(`${one?.op}`) &&
    (one?.value !== 0 || (plan.distinct && isTotalled(field)));
  const totals = clause.all("filter:").filter(isOfTotal);
  if (totals[0] && !clause.has("single|rows|any")) misplaced(totals);
  const limits = (word: Token): boolean =>
    is(word, "only") && (word.start > 0 || isHan(word.text)) && clause.has("filter") && clause.has("measure|column");
  const lists = (word: Token): boolean => is(word, "filter:list") && !plan.groupBy?.length;
  const word = clause.tokens.find((one) => limits(one) || lists(one) || one.negation === "lacks");
  if (word) misplaced([word]);
}

function queryCall(plan: Plan, clause: Clause, inherited?: Filter[]): ToolCall {
  rejectSets(plan, clause);
  // Two customers of one name stay two.
  const things = clause.all("column").flatMap(({ thing, fields }) => (thing ? fields : []));
  const keys = new Map(things.map(({ name, key = name }) => [name, key]));
  const groupBy = plan.groupBy?.flatMap((one) => [one, { ...one, column: keys.get(one.column) ?? one.column }]);
  const totals = groupBy?.[0] && (plan.totals || clause.take("totals").length > 0 || undefined);
  const filters = uniqueByContent(mergeFilters(inherited, plan.filters));
  const whole = { ...plan, filters, totals, groupBy: uniqueByContent(groupBy ?? []) };
  const checked = planSchema.safeParse(compact(withoutDoubts(whole, clause, inherited !== undefined)));
  return checked.success && !contradict(filters) ? { tool: "query", args: checked.data } : misplaced([]);
}

function newCall(clause: Clause): ToolCall {
  // "Does age go with salary?" gets a scatter plot, not a yes or no.
  const relates = clause.has("relation") && clause.peek("quantity").length === 2;
  const asksWhether = (clause.inverted || clause.has("whether")) && !relates;
  const inherited = inheritedFilters(clause);
  return queryCall(asksWhether ? yesNoPlan(clause) : queryPlan(clause), clause, inherited);
}

function followUpCall(clause: Clause, previous: ToolCall): ToolCall {
  const earlier = previous.args as Plan;
  // What follows any other call is for the tools to read.
  return previous.tool === "query" && !earlier.steps ? queryCall(followUpPlan(clause, earlier), clause) : misplaced([]);
}

/** The call that a sentence makes by the grammar alone, with a place for each of its words. */
export function plainCall(sentence: Token[], context: Context): ToolCall {
  const read = (build: (clause: Clause) => ToolCall): ToolCall => {
    const clause = parse(sentence, context);
    const call = build(clause);
    clause.finish();
    return call;
  };
  const { previous } = context;
  const clause = parse(sentence, context);
  if (!previous || !isFollowUp(clause)) return read(newCall);
  const changed = (): ToolCall => read((one) => followUpCall(one, previous));
  // "Compare the regions" is a question of its own where it can't change the call before.
  const stands = clause.has("column") && clause.has("vs|plot|chart|analyse|distribution") && !clause.has("follow|they");
  return stands && !("tool" in attempt(changed)) ? read(newCall) : changed();
}
