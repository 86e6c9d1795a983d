import { describePlan } from "@/lib/plan/describe";
import type { Measure, Plan } from "@/lib/plan/plan";
import type { Asking } from "./asking";
import { filtersOf, groupsOf, isAmount, measuresOf, ownColumns } from "./heard";
import { moneyOf } from "./readings/reading";

const OTHER_AGGREGATE: Partial<Record<Measure["fn"], Measure["fn"]>> = { sum: "avg", avg: "median", median: "avg" };

/** The simplest queries on whatever a question named, so that one which was not understood still leads somewhere. */
export const nearby: Asking = {
  tool: "query",
  propose(heard) {
    const { table } = heard;
    const [named, where, by] = [measuresOf(heard), filtersOf(heard), groupsOf(heard)];
    const others = ownColumns(heard).filter((one) => !isAmount(one) && !one.grouped && one.role !== "date");
    const [subject] = by.value[0] ? [] : others.filter(({ role }) => role !== "key");
    const [filters, groupBy] = [where.value, subject ? [{ column: subject.column }] : by.value.slice(0, 2)];
    const measures = named[0] ? named.map(({ measure }) => measure) : [moneyOf(heard) ?? []].flat();
    const varied = measures.map((one) => ({ ...one, fn: (!one.per && OTHER_AGGREGATE[one.fn]) || one.fn }));
    // "The largest order" names no figure.
    const [extreme] = named[0] ? [] : heard.rankings.filter(({ measure, limit }) => !measure && !limit);
    const extremes = extreme ? measures.map((one): Measure => ({ ...one, fn: extreme.desc ? "max" : "min" })) : [];
    const figures = [extremes, measures, varied, [{ fn: "count" as const }]].filter((list) => list.length > 0);
    const plans: Plan[] = [...figures.map((list) => ({ table, filters, groupBy, measures: list })), { table, filters }];
    return plans.slice(0, filters[0] || !named[0] ? undefined : -1).map((args, at) => ({
      args,
      label: describePlan(args),
      used: [...where.used, ...(args.groupBy ? [...by.used, subject] : []), ...(at < figures.length - 1 ? named : [])],
      guessed: true,
    }));
  },
};
