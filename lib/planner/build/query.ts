import type { Plan } from "@/lib/plan/plan";
import { STATISTICS } from "@/lib/tools/employees";
import { misplaced } from "../grammar/halt";
import { COUNT, countOf } from "../grammar/measure-rules";
import { is } from "../grammar/rewrite";
import { isThing, isTime, isTotalled } from "../read/fields";
import { type Clause, compact } from "./clause";
import { type Draft, draftOf, groupOf, namesOf } from "./draft";
import { figuresPlan } from "./figures";
import { rankingPlan } from "./ranking";

/** Two number columns that are set against each other, with perhaps a category to tell the points apart. */
function scatterPlan({ clause, quantities, dimensions, measures, filters, chart, charted }: Draft): Plan | undefined {
  const time = dimensions.find(({ field }) => isTime(field));
  const [a, b = chart.kind && time, ...more] = quantities;
  if (!a || !b || a.field.measure || b.field.measure || measures[0] || (chart.kind ?? "scatter") !== "scatter")
    return undefined;
  const bare = clause.tokens.length === 3 && clause.has("and") && !(a.field.additive && b.field.additive);
  const against = clause.has("vs|relation|to|between") || (b.by && !a.by && !clause.has("sort|order"));
  const paired = bare || against || (charted && !dimensions[0]);
  if (!chart.kind && (!paired || time || a.field.discrete || b.field.discrete)) return undefined;
  // "Spend vs revenue by campaign" may as well ask for each one's totals.
  const totalled =
    [a, b].every(({ field }) => field.additive && !field.mayAdd) &&
    dimensions.some(({ by }) => by === "by" || by === "each");
  if (totalled && !chart.kind && !clause.has("relation|plot") && clause.context.either()) return undefined;
  clause.take("distribution|change|distinct|by:by|more|moved|whether|same");
  const { label } = clause.context.vocabulary;
  const splits = namesOf([...more, ...dimensions].filter((one) => one !== b && one.field !== label && !one.thing));
  if (splits.length > 2) misplaced(quantities);
  const facet = chart.facet ?? (clause.has("facet") && !chart.color ? splits.at(-1) : splits[1]);
  const color = chart.color ?? splits.find((name) => name !== facet);
  // "Profit by sales" has sales across, but "sales and profit" has them in their order.
  const axes = namesOf(b.by || clause.has("vs") || b === time ? [b, a] : [a, b]);
  return { filters, select: [...axes, ...splits], chart: compact({ kind: "scatter", color, facet }) };
}

/** "Deals by stage" counts them. "Clients per manager" may list them, and "product sales by month" may group by them. */
function settleThings(draft: Draft): void {
  const { clause, measures, quantities, dimensions, charted } = draft;
  const [noun, groups] = [dimensions.find(({ by }) => !by), dimensions.filter(({ by }) => by)];
  const grouped = groups[0] && groups.every(({ by, field }) => by !== "implied" && !field.unique);
  const names = noun && (isThing(noun) || (noun.field.unique && /s$/.test(noun.text)));
  if (!names || !grouped || dimensions.length > groups.length + 1 || measures[0]) return;
  if (clause.has("sort|order|which|limit|all|having") || clause.tokens.some(({ gap }) => /list|列/.test(gap))) return;
  const counted = clause.has("share:part") || (noun.field.role === "key" && groups.every(({ by }) => by !== "each"));
  if (!quantities[0] && (counted || clause.context.either()))
    Object.assign(draft, { dimensions: groups, measures: [countOf(noun)] });
  else if (quantities[0] && !charted && !noun.field.unique)
    draft.dimensions = clause.context.either() ? groups : [...groups, { ...noun, by: "by" }];
}

/** Whether a question with no aggregate is after figures, or after the rows themselves. */
function wantsFigures({ clause, quantities, dimensions, charted }: Draft): boolean {
  const mentions = [...dimensions, ...quantities];
  if (quantities.some(({ field }) => field.measure) || clause.has("share|show|having|bins")) return true;
  if (quantities[0] && clause.perRow() === "per") return true;
  if (charted) return mentions.length > 0;
  // "Travel in Q3" may ask for its rows or for their total.
  const bare = clause.tokens.every((word) => is(word, "filter:|filter:time|and") && !/list|列|明细/.test(word.gap));
  const named = clause.all("filter:").some(({ fields }) => fields[0]?.unique);
  if (bare && clause.has("filter:") && !named && clause.context.vocabulary.amounts[0]) return clause.context.either();
  const adds = quantities.length > 0 && quantities.every(({ field, arg }) => field.additive || arg === "asked");
  if (clause.has("sort|order")) return adds && dimensions.some(({ field }) => !field.unique) && !clause.has("rows");
  if (dimensions.some(({ by }) => !by) || clause.has("which|limit") || clause.perRow()) return false;
  if (mentions.some(({ by, field, grain }) => by && by !== "implied" && (grain || !field.unique))) return true;
  // "The profit of the companies" is each one's, unless a total is asked for.
  const total = quantities.every(({ arg, text }) => arg === "asked" || /^(total|总)/i.test(text));
  const { label, times } = clause.context.vocabulary;
  const roster = label?.role === "category" && label.unique && !times[0] && !clause.has("filter");
  const totalled = dimensions[0] && quantities.every(({ field }) => isTotalled(field));
  const apart = clause.has("distinct") || (clause.has("respectively") && !totalled);
  const each = apart || ((roster || clause.has("rows|all")) && !total);
  const identified = [...dimensions, ...clause.all("filter")].some(
    ({ fields, filters, arg }) => fields[0]?.unique && arg !== "time" && /^(eq|in)$/.test(filters[0]?.op ?? "eq"),
  );
  return adds && !each && !identified && !clause.tokens.some(({ gap }) => /list|列/.test(gap));
}

function listPlan({ clause, filters, dimensions, quantities }: Draft): Plan {
  const mentions = [...dimensions, ...quantities]
    .filter(({ by }) => by !== "implied")
    .sort((a, b) => a.start - b.start);
  const [sort] = clause.take("sort|order");
  const sortedBy =
    mentions.find(({ by }) => by === "by") ?? mentions.findLast(({ start }) => start < (sort?.start ?? 0));
  const key = sort && (sortedBy ?? mentions.at(-1) ?? misplaced([sort]));
  const limit = clause.takeOne("limit:first")?.number;
  const unsorted = quantities.filter((one) => one.by === "by" && one !== key);
  if (unsorted.length > 0) misplaced(unsorted);
  if (mentions.some(({ grain, field }) => grain && field.role === "date"))
    return quantities[0] ? misplaced(quantities) : { filters, groupBy: mentions.map(groupOf), measures: [COUNT] };
  const [first, second] = mentions.filter((one) => one !== key || !one.by);
  if (clause.has("chart|plot") || !(first || filters[0] || sort || clause.has("rows"))) misplaced([]);
  // "Which cities are there" lists each once, but "the employees' cities" has a line for each employee.
  const ofRows =
    sort || limit || clause.perRow() || clause.peek("rows").some(({ start }) => start < (first?.start ?? 0));
  const asked = first && is(clause.around(first)[0], "which:which") && !sort && !limit;
  const kinds = !second && !first?.by && (asked || (!ofRows && (!quantities[0] || clause.has("which:which"))));
  const distinct = (first && (clause.take("distinct").length > 0 || kinds)) || undefined;
  const { label } = clause.context.vocabulary;
  const labels = label && !distinct && (clause.has("rows|which:who") || filters[0]) ? [{ field: label }] : [];
  if (sort) clause.take("by:by");
  const desc = clause.has("order:desc") || (!clause.has("order") && /rank|排[名行]/.test(sort?.text ?? ""));
  const select = first && namesOf([...labels, ...mentions]);
  return { filters, select, distinct, limit, sort: key && [{ column: key.field.name, desc }] };
}

export function queryPlan(clause: Clause): Plan {
  const draft = draftOf(clause);
  const plan = rankingPlan(draft) ?? scatterPlan(draft);
  if (plan) return plan;
  const [lone, second] = draft.quantities;
  const analysed = clause.has("analyse") && !second && !draft.measures[0] && !draft.charted;
  if (analysed && lone && !lone.by && !lone.field.measure && !lone.field.additive)
    Object.assign(draft, { quantities: [], measures: STATISTICS.map((fn) => ({ fn, column: lone.field.name })) });
  settleThings(draft);
  if (clause.has("altogether") && !clause.has("which")) for (const word of draft.quantities) word.arg = "asked";
  return draft.measures.length > 0 || wantsFigures(draft) ? figuresPlan(draft) : listPlan(draft);
}
