import type { Measure, Plan } from "@/lib/query/plan";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT, defaultMeasure } from "../grammar/measure-rules";
import { isRank } from "../grammar/name-rules";
import { as, is, isQuantity } from "../grammar/rewrite";
import type { Token } from "../read/token";
import { Clause, compact } from "./clause";
import { conditionFor } from "./figures";

/** The one figure that a side of a comparison names, with that side's filters. */
function figureOf(side: Clause): Measure | undefined {
  const [word, extra] = side.take("measure|rank|quantity");
  if (!word) return undefined;
  if (extra || word.measures.length > 1 || (is(word, "rank") && word.measures.length > 0)) misplaced([extra ?? word]);
  if (word.measures[0]) return word.measures[0];
  const field = pick(word, isQuantity);
  if (is(word, "rank") && isRank(word)) misplaced([word]);
  const [fn] = is(word, "rank") ? [as("most", word)] : side.take("fn");
  return fn ? aggregate(fn, field)[0] : defaultMeasure(field);
}

/** "Is the average salary in IT higher than in HR?" */
function comparison(clause: Clause, cmp: Token): Plan {
  const tokens = clause.take("*").filter((word) => word !== cmp && !is(word, "than"));
  const divide = clause.tokens.find((word) => is(word, "than")) ?? cmp;
  const sides = [-1, 1].map(
    (sign) =>
      new Clause(
        tokens.filter((word) => (word.start - divide.start) * sign > 0),
        clause.context,
      ),
  );
  const figures = sides.map(figureOf);
  const [left = [], right = []] = sides.map((side) => side.takeFilters());
  for (const side of sides) side.finish();
  // A filter that only one side has could be meant for both.
  const columns = (filters: typeof left): string =>
    filters
      .map(({ column }) => column)
      .sort()
      .join();
  if (columns(left) !== columns(right) || (left.length === 0 && figures.includes(undefined))) misplaced([cmp]);
  const measures = [left, right].map((filters, i) => compact({ ...(figures[i] ?? figures[1 - i] ?? COUNT), filters }));
  return { measures, test: { measure: 0, op: cmp.arg as "gt", otherMeasure: 1 } };
}

/** "Is the highest salary above 100k?", "Are there more than five regions?" */
function threshold(clause: Clause, bound: Token): Plan {
  const [distinct] = clause.take("distinct");
  const [counted] = clause.take(
    "column",
    (word) => word.start > bound.start && (distinct !== undefined || !is(word, "quantity")),
  );
  const measure: Measure = counted ? { fn: "count_distinct", column: pick(counted).name } : (figureOf(clause) ?? COUNT);
  if (measure === COUNT && !clause.has("measure") && !is(clause.beside(bound, 1), "rows|filter")) misplaced([bound]);
  return { filters: clause.takeFilters(), measures: [measure], test: conditionFor(bound, measure) };
}

/** "Are all names unique?", "Is the price the same in all rows?" */
function variety(clause: Clause, word: Token): Plan {
  const column = pick(clause.takeOne("column") ?? misplaced([word])).name;
  const plan: Plan = {
    filters: clause.takeFilters(),
    measures: [
      { fn: "count_distinct", column },
      { fn: "count", column },
    ],
  };
  if (!clause.has("all") || clause.has("any")) misplaced([word]);
  return { ...plan, test: is(word, "same") ? { op: "eq", value: 1 } : { op: "eq", otherMeasure: 1 } };
}

/** "Is the oldest employee married?": the extreme among the rows that pass is the extreme of all. */
function holder(clause: Clause, rank: Token): Plan {
  const [condition, another] = clause.take("filter");
  const extreme = figureOf(clause);
  if (!condition || another || !extreme) misplaced([rank]);

  // A name's several rows would have to be added up first.
  if (pick(rank, isQuantity).additive && !clause.has("rows") && !condition.fields[0]?.unique) misplaced([rank]);
  return { measures: [{ ...extreme, filters: condition.filters }, extreme], test: { op: "eq", otherMeasure: 1 } };
}

/** "Is anyone over 60?", "Are all IT staff married?", "Do most orders ship late?" */
function quantified(clause: Clause): Plan {
  const conditions = clause.take("filter");
  const last = conditions.at(-1) ?? misplaced([]);
  const [quantifier] = [...clause.take("all|by:each|many:desc|rank"), ...clause.peek("rows").filter((word) => word.by)];
  if (quantifier) {
    if (is(quantifier, "rank") && (quantifier.ranking !== "many" || quantifier.arg !== "desc")) misplaced([quantifier]);
    // The last condition is tested among the rows that meet the others.
    const filters = conditions.slice(0, -1).flatMap((word) => word.filters);
    if (conditions.length > 1 && clause.has("and")) misplaced([quantifier]);
    const test = is(quantifier, "many|rank") ? ({ op: "gt", value: 0.5 } as const) : ({ op: "gte", value: 1 } as const);
    return { filters, measures: [{ fn: "rate", filters: last.filters }], test };
  }
  // "Are IT staff over 30?" could mean any of them or all of them.
  const single = conditions.some(
    ({ fields: [field], filters: [filter] }) => filter?.op === "eq" && (field?.unique || clause.tokens.length === 1),
  );
  const exists =
    clause.has("any|whether|match") || clause.tokens.some(({ gap }) => /\b(there|we have|include|an?)\b/.test(gap));
  if ((!single && !exists) || conditions.some(({ arg }) => arg === "list")) misplaced([]);
  return { filters: conditions.flatMap((word) => word.filters), measures: [COUNT], test: { op: "gt", value: 0 } };
}

/** In "is there a town with ...", the column only names the rows. */
function namesRows(word: Token, clause: Clause): boolean {
  const before = clause.beside(word, -1);
  if (is(before, "having") || clause.has("same|distinct")) return false;
  if (word.fields[0] === clause.context.vocabulary.label) return true;
  if (is(word, "quantity") || clause.has("all|by:each|many|rank|having|number")) return false;
  return word.thing === true || is(before, "any") || (is(before, "absent") && /\ban?$/.test(word.gap));
}

export function yesNoPlan(clause: Clause): Plan {
  clause.take("whether");
  clause.take("column", (word) => namesRows(word, clause));
  const [cmp] = clause.peek("cmp|more");
  if (cmp) return comparison(clause, cmp);
  const figure = clause.takeOne("number|limit:");
  const bound =
    clause.takeOne("having") ??
    (figure && as("having", figure, { filters: [{ column: "", op: "eq", value: figure.number }] }));
  if (bound) return threshold(clause, bound);
  const [word] = clause.take("distinct|same");
  if (word) return variety(clause, word);
  const [rank] = clause.peek("rank").filter(({ measures }) => measures.length === 0);
  return rank ? holder(clause, rank) : quantified(clause);
}
