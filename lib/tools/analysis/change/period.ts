import { unique } from "@/lib/base/lists";
import { parsePeriod } from "@/lib/plan/periods";
import type { Condition } from "@/lib/query/bind/condition";
import type { BoundFilter } from "@/lib/query/bind/filter";
import { lookUpRow } from "@/lib/query/run";
import { call } from "@/lib/tree/expr";
import { conditionOf } from "../study/outcome";
import type { Study } from "../study/study";

/** One of the two periods. `label` reads the same in every language, since it heads a bar and a column. */
export type Side = Condition & { label: string };

const LABEL_LENGTHS = new Map<string | undefined, number>([
  ["year", 4],
  ["quarter", 7],
  ["month", 7],
]);

export async function sideOf(study: Study, filter: BoundFilter): Promise<Side> {
  const condition = await conditionOf(study, filter);
  const {
    field,
    filter: { value },
  } = filter;
  const typed = String(value);
  if (parsePeriod(typed)) return { ...condition, label: typed };
  // A symbolic period is shown as the dates that it came to.
  const ends = await lookUpRow(study.context, study.population.rowsFor([], [condition.test]), [
    call("min", field),
    call("max", field),
  ]);
  const length = (!/td$|to.date$/i.test(typed) && LABEL_LENGTHS.get(condition.step?.grain)) || 10;
  const labels = ends.map((end) => (end === null ? typed : String(end).slice(0, length)));
  return { ...condition, label: unique(labels).join(" – ") };
}
