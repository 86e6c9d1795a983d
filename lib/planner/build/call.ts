import { uniqueByContent } from "@/lib/base/lists";
import { isHan } from "@/lib/language/text";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { type Filter, type Plan, planSchema } from "@/lib/plan/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { attempt, misplaced } from "../grammar/halt";
import { parse } from "../grammar/parse";
import { type Context, is } from "../grammar/rewrite";
import { activeFilters } from "../grammar/time-rules";
import { isTotalled, means } from "../read/fields";
import type { Token } from "../read/token";
import { type Clause, compact } from "./clause";
import { followUpPlan, inheritedFilters, isFollowUp } from "./follow-up";
import { queryPlan } from "./query";
import { yesNoPlan } from "./yes-no";

/** Conditions that no row could meet together show that the words meant something else. */
function contradict(filters: Filter[]): boolean {
  const required = filters.filter(({ or }) => or === undefined);
  const clash = (a: Filter, b: Filter): boolean =>
    (/^(eq|period)$/.test(a.op) && a.op === b.op) ||
    (/^gt/.test(a.op) && /^lt/.test(b.op) && Number(a.value) > Number(b.value));
  return required.some((a) => required.some((b) => a !== b && a.column === b.column && clash(a, b)));
}

/** "Customers of both A and B", "only A" and "never A" are about sets of rows, which no filter on single rows can say. */
function rejectSets(plan: Plan, clause: Clause): void {
  const counts = plan.measures?.[0]?.fn.startsWith("count");
  if (clause.has("both") && clause.has("filter:list") && counts) misplaced(clause.all("both"));
  const ofThings = plan.distinct || plan.measures?.[0]?.fn === "count_distinct";
  if (!ofThings || (plan.select?.[0] ?? "") === clause.context.vocabulary.label?.name) return;
  // "How many customers have sales over 10k" is about each one's total.
  const totals = clause
    .all("filter:")
    .filter(
      ({ fields, filters }) =>
        fields[0]?.additive &&
        /^([gl]t|between)/.test(`${filters[0]?.op}`) &&
        (filters[0]?.value !== 0 || (plan.distinct && isTotalled(fields[0]))),
    );
  if (totals[0] && !clause.has("single|rows|any")) misplaced(totals);
  const limits = (word: Token): boolean =>
    is(word, "only") && (word.start > 0 || isHan(word.text)) && clause.has("filter") && clause.has("measure|column");
  const word = clause.tokens.find(
    (one) => limits(one) || one.negation === "lacks" || (is(one, "filter:list") && !plan.groupBy?.length),
  );
  if (word) misplaced([word]);
}

/** Where people come and go, "how many employees" may or may not take in those who left. */
function stillHere({ measures, filters, groupBy }: Plan, clause: Clause): Filter[] {
  const { span, ofPeople, fields } = clause.context.vocabulary;
  const named = [...(filters ?? []), ...(groupBy ?? [])].map(({ column }) =>
    fields.find(({ name }) => name === column),
  );
  const settled = named.some((field) => field && (field === span?.start || means(field.words, "attrition end status")));
  const open = span && ofPeople && measures?.[0]?.fn === "count" && !settled && !named.includes(span.end);
  return open && clause.has("measure|count") && !clause.has("all|whether") && clause.context.either()
    ? activeFilters(clause.context)
    : [];
}

function queryCall(plan: Plan, clause: Clause, inherited: Filter[] = []): ToolCall {
  rejectSets(plan, clause);
  const merged = mergeFilters(inherited, plan.filters);
  const filters = uniqueByContent([...merged, ...stillHere({ ...plan, filters: merged }, clause)]);
  // Two customers of one name stay two.
  const things = clause.all("column").flatMap(({ thing, fields }) => (thing ? fields : []));
  const keys = new Map(things.map(({ name, key = name }) => [name, key]));
  const groupBy = plan.groupBy?.flatMap((one) => [one, { ...one, column: keys.get(one.column) ?? one.column }]);
  const totals = groupBy?.[0] && (plan.totals || clause.take("totals").length > 0 || undefined);
  const checked = planSchema.safeParse(compact({ ...plan, filters, totals, groupBy: uniqueByContent(groupBy ?? []) }));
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
