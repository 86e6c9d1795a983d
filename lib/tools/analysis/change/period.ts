import { unique } from "@/lib/base/lists";
import { parsePeriod } from "@/lib/plan/periods";
import type { BoundFilter } from "@/lib/query/filters/bind-filter";
import type { Condition } from "@/lib/query/filters/condition";
import { lookUp } from "@/lib/query/run/look-up";
import { conditionOf } from "../study/outcome";
import type { Study } from "../study/study";

/** One of the two periods. `label` reads the same in every language, since it heads a bar and a column. */
export type Side = Condition & { test: string; label: string };

const LABEL_LENGTHS = new Map<string | undefined, number>([
  ["year", 4],
  ["quarter", 7],
  ["month", 7],
]);

export async function sideOf(study: Study, filter: BoundFilter): Promise<Side> {
  const condition = await conditionOf(study, filter);
  const time = filter.field.sql;
  const [test, typed] = [condition.sql(time), String(filter.filter.value)];
  if (parsePeriod(typed)) return { ...condition, test, label: typed };
  // A symbolic period is shown as the dates that it came to.
  const [ends = []] = await lookUp(
    study.context,
    `select min(${time}), max(${time}) ${study.population.sourceFor([], [test])}`,
  );
  const length = (!/td$|to.date$/i.test(typed) && LABEL_LENGTHS.get(condition.step?.grain)) || 10;
  const labels = ends.map((end) => (end === null ? typed : String(end).slice(0, length)));
  return { ...condition, test, label: unique(labels).join(" – ") };
}
