import { COUNTING } from "@/lib/language/thesaurus";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { soundTotals } from "@/lib/tools/asking/misleading-totals";
import { misplaced } from "../grammar/halt";
import { activeFilters } from "../grammar/time-rules";
import { type Field, means } from "../read/fields";
import type { Clause } from "./clause";

/** Where rows hold money, "rent by quarter" and "top donors" may ask for its total, unless a word says to count. */
function ofMoney(plan: Plan, clause: Clause): Plan {
  const { vocabulary, either } = clause.context;
  const [{ fn, column, per, ...rest } = { fn: "" }, another] = plan.measures ?? [];
  const shares = fn === "rate" && clause.has("share:part") && !clause.has("filter:flag|rows");
  const counts = (shares || (fn === "count" && !column && !per)) && !another && !plan.test && !plan.having;
  if (!counts || COUNTING.test(clause.text) || clause.has("chart|plot") || (clause.has("rows") && either()))
    return plan;
  const amount = vocabulary.amounts.find(either);
  const total: Measure = { ...rest, fn: "sum", column: amount?.name, ...(fn === "rate" && { show: "share" }) };
  // A share within each group takes a formula, which a reading has.
  return !amount ? plan : fn === "rate" && plan.groupBy?.[0] ? misplaced([]) : { ...plan, measures: [total] };
}

/** Where people or subscriptions come and go, their number and what they cost may or may not take in those that ended. */
function stillHere({ measures = [], filters = [], groupBy = [] }: Plan, clause: Clause): Filter[] {
  const { span, active, ofPeople, fields, rowName } = clause.context.vocabulary;
  const named = [...filters, ...groupBy, ...measures.flatMap((one) => one.filters ?? [])].map(({ column }) => column);
  const tells = (one: Field): boolean => one === span?.start || one === span?.end || means(one.words, "end status");
  const settled = fields.some((one) => named.includes(one.name) && (tells(one) || means(one.words, "attrition")));
  const summed = fields.filter(({ name }) => measures.some(({ fn, column }) => fn === "sum" && column === name));
  const recurs = summed.some(({ name, words }) => means(words, "salary fte mrr arr") || /month|annual|月/i.test(name));
  const counts = /^count/.test(`${measures[0]?.fn}`) && clause.has("measure|count");
  const open = (span ?? active) && !settled && (recurs || (counts && (ofPeople || means(rowName, "subscription"))));
  if (!open || clause.has("all|whether") || !clause.context.either()) return [];
  return span || !active ? activeFilters(clause.context) : [active];
}

/** A plan with one answer to each doubt that its defaults leave. */
export function withoutDoubts(built: Plan, clause: Clause, isNew: boolean): Plan {
  const { vocabulary, either } = clause.context;
  const plan = isNew ? ofMoney(built, clause) : built;
  const current = { ...plan, filters: [...(plan.filters ?? []), ...stillHere(plan, clause)] };
  return soundTotals(current, vocabulary.table, vocabulary.schema).find(either) ?? current;
}
