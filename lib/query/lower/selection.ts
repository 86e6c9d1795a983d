import type { Column, Expr, Term } from "@/lib/tree/expr";
import { call, choose, column, isSame, literal, windowed } from "@/lib/tree/expr";
import { define, derive, limit, type Rel, select, sort, where } from "@/lib/tree/rel";
import type { Output } from "../bind/threshold";

/** A result before its limit is applied. */
export type Selection = {
  rel: Rel;
  outputs: Output[];
  /** Rows that are equal in all of these tie, and a limit keeps them together. */
  rankBy: Term[];
  /** Makes the order the same on every run. */
  thenBy: Term[];
  limit?: number;
  /** Keeps only the place that `limit` names. */
  nth?: boolean;
  /** The limit holds within each value of this. */
  per?: Column;
};

/** Sorts by labels in their own order, where they have one. */
export function inLabelOrder(term: Term, labels: string[] | undefined): Term[] {
  if (!labels?.length) return [term];
  const places = labels.map((label, at): [Expr, number] => [call("eq", term.by, literal(label)), at]);
  return [{ ...term, by: choose(places) }, term];
}

function termsOf(terms: Term[], outputs: Output[]): Term[] {
  return terms.flatMap((term) => inLabelOrder(term, outputs.find(({ expr }) => isSame(expr, term.by))?.column.labels));
}

/** Whether the limit cuts by rank rather than by position. */
export function isRanked({ limit, rankBy, per, nth }: Selection): boolean {
  return limit !== undefined && (rankBy.length > 0 || per !== undefined || nth === true);
}

/** The same rows with the limit applied, ties and all. */
export function cutByRank(selection: Selection): Selection {
  const { rel, outputs, rankBy, thenBy, limit = 0, per, nth } = selection;
  if (!isRanked(selection)) return selection;
  const over = { partition: per ? [per] : [], order: termsOf(rankBy.length > 0 ? rankBy : thenBy, outputs) };
  const rank = define(windowed(call(nth ? "dense_rank" : "rank"), over), "place");
  const kept = where(derive(rel, [rank]), call(nth ? "eq" : "lte", rank.column, limit));
  return { rel: kept, outputs, rankBy: [], thenBy: [...(per ? [{ by: per }] : []), ...rankBy, ...thenBy] };
}

/** Its first `count` rows in order, under their own names, with `extras` after them. */
export function ordered({ rel, outputs, rankBy, thenBy }: Selection, count?: number, extras: Expr[] = []): Rel {
  const more = extras.map((expr) => define(expr, "extra"));
  const named = outputs.map(({ expr, column: { name } }) => ({
    expr,
    column: column(name, expr, { origin: expr.origin }),
  }));
  const first = limit(sort(derive(rel, more), termsOf([...rankBy, ...thenBy], outputs)), count);
  return select(first, [...named, ...more.map((def) => def.column)]);
}

/** All its rows, for something to build on. */
export function wholeOf(selection: Selection): Rel {
  const cut = cutByRank(selection);
  return ordered(cut.limit === undefined ? { ...cut, rankBy: [], thenBy: [] } : cut, cut.limit);
}
