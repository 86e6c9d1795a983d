import type { Measure, Plan } from "@/lib/plan/plan";
import { equalTo } from "../grammar/filter-rules";
import { misplaced, pick } from "../grammar/halt";
import { aggregate, COUNT, countOf, defaultMeasure } from "../grammar/measure-rules";
import { as, is } from "../grammar/rewrite";
import { isQuantity, isRank } from "../read/fields";
import type { Token } from "../read/token";
import { Clause, compact } from "./clause";
import { conditionFor } from "./figures";

/** The one figure that a side of a comparison names. */
function figureOf(side: Clause): Measure | undefined {
  const [word, extra] = side.take("measure|rank|quantity");
  if (!word) return undefined;
  if (extra || word.measures[1] || (is(word, "rank") && (word.measures[0] || isRank(word)))) misplaced([extra ?? word]);
  if (word.measures[0]) return word.measures[0];
  const [fn] = is(word, "rank") ? [as("most", word)] : side.take("fn");
  return fn ? aggregate(fn, pick(word, isQuantity))[0] : defaultMeasure(pick(word, isQuantity));
}

/** "Is the average salary in IT higher than in HR?" */
function comparison(clause: Clause, cmp: Token): Plan {
  const [divide = cmp] = clause.take("than");
  const tokens = clause.take("*").filter((word) => word !== cmp);
  const sides = [true, false].map((left) => {
    const words = tokens.filter(({ start }) => start < divide.start === left);
    const side = new Clause(words, clause.context);
    const [figure, filters] = [figureOf(side), side.takeFilters()];
    side.finish();
    return { figure, filters, columns: String(filters.map(({ column }) => column).sort()) };
  });
  // A filter that only one side has could be meant for both.
  if (sides.some(({ columns, figure }) => columns !== sides[0]?.columns || !(columns || figure))) misplaced([cmp]);
  const figureAt = (at: number): Measure => sides[at]?.figure ?? sides[1 - at]?.figure ?? COUNT;
  const measures = sides.map(({ filters }, at) => compact({ ...figureAt(at), filters }));
  return { measures, test: { measure: 0, op: cmp.arg as "gt", otherMeasure: 1 } };
}

/** "Is the highest salary above 100k?", "Are there more than five regions?" */
function threshold(clause: Clause, bound: Token): Plan {
  const [distinct] = clause.take("distinct");
  const [noun] = clause.take("column", (word) => word.start > bound.start && (!!distinct || !is(word, "quantity")));
  const measure = noun ? countOf(noun) : (figureOf(clause) ?? COUNT);
  if (measure === COUNT && !clause.has("measure") && !is(clause.around(bound)[1], "rows|filter")) misplaced([bound]);
  return { filters: clause.takeFilters(), measures: [measure], test: conditionFor(bound, measure, clause) };
}

/** "Is anyone over 60?", "Is Alice married?". "Are IT staff over 30?" could mean any of them or all of them. */
function existence(clause: Clause): Plan {
  const single = ({ fields, filters }: Token): unknown =>
    filters[0]?.op === "eq" && (fields[0]?.unique || !clause.tokens[1]);
  const some =
    clause.has("any|whether|match") || clause.tokens.some(({ gap }) => /\b(there|we have|include|an?)\b/.test(gap));
  if (!clause.has("filter") || clause.has("filter:list") || !(some || clause.all("filter").some(single))) misplaced([]);
  return { filters: clause.takeFilters(), measures: [COUNT], test: { op: "gt", value: 0 } };
}

export function yesNoPlan(clause: Clause): Plan {
  clause.take("whether");
  // In "is there a town with ...", the column only names the rows.
  clause.take("column", (word) => word.fields[0] === clause.context.vocabulary.label && !clause.has("having|distinct"));
  const [cmp] = clause.peek("cmp|more");
  if (cmp) return comparison(clause, cmp);
  const bound = clause.takeOne("having|number|limit:");
  if (bound) return threshold(clause, is(bound, "having") ? bound : equalTo(bound));
  return clause.has("all|by:each|many|rank") || clause.perRow()
    ? misplaced(clause.all("all|by|many|rank"))
    : existence(clause);
}
