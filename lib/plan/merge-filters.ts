import { unique } from "@/lib/base/lists";
import { fromClauses, toClauses } from "./edits";
import type { Filter } from "./plan";

/** "Also Technology" after Furniture takes in both. */
function widened(filter: Filter, earlier: Filter[]): Filter {
  const valuesOf = ({ op, value, values, or, result }: Filter): Filter["values"] =>
    /^(eq|in|period)$/.test(op) && or === undefined && !result ? (values ?? [value ?? []].flat()) : undefined;
  const [same] = earlier.filter(({ column, part }) => column === filter.column && part === filter.part);
  const [before, now] = [same && valuesOf(same), valuesOf(filter)];
  const { value: _, ...rest } = filter;
  return before && now ? { ...rest, op: "in", values: unique([...before, ...now]) } : filter;
}

/** New filters replace earlier ones on the same column, unless they only leave something out, or are to `widen` them. */
export function mergeFilters(earlier: Filter[] = [], said: Filter[] = [], widen = false): Filter[] {
  const added = widen ? said.map((filter) => widened(filter, earlier)) : said;
  const replaced = added.filter(({ op }) => op !== "ne" && op !== "not_in").map(({ column }) => column);
  const kept = toClauses(earlier).filter((clause) => !clause.every(({ column }) => replaced.includes(column)));
  return fromClauses([...kept, ...toClauses(added)]);
}
