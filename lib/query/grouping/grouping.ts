import { uniqueNamer } from "@/lib/base/free-name";
import { quoteName } from "@/lib/engines/sql-text";
import { isTime } from "@/lib/present/result-roles";
import type { BoundPlan } from "../bind-plan";
import type { Population } from "../filters/population";
import { groupedSource, type Selection, type Term, termOf } from "../run/selection";
import { isOrdered, type Output } from "./groups";
import { layOut } from "./layout";
import type { ResolvedMeasure } from "./measures";
import { readingFrom, type Stage, withShows } from "./stages";
import { measureColumn, thresholdOn } from "./thresholds";

export type Resolved = {
  bound: BoundPlan;
  population: Population;
  keys: Output[];
  measures: ResolvedMeasure[];
  /** The aggregate that counts a group's rows, where that is not `count(*)`. */
  groupSize?: string;
};

/** Without a sort, categories and top-N lists come largest first, and everything else in its own order. */
export function rankingOf({ sort, groups, measures, plan }: BoundPlan): BoundPlan["sort"] {
  const steps = groups.some(({ field, group }) => isTime(field) || group.bins || group.binWidth);
  const byMeasure = plan.limit === undefined ? groups.length === 1 && !groups.some(isOrdered) : !steps;
  return sort.length === 0 && measures.length > 0 && byMeasure ? [{ by: "measure", index: 0, desc: true }] : sort;
}

/** The selection of a plan with groups or measures. `extras` are aggregates that ride along for the notes. */
export function groupedSelection(resolved: Resolved, extras: string[]): { selection: Selection; extras: string[] } {
  const { bound, population } = resolved;
  const { plan, scope } = bound;
  const stepName = uniqueNamer();
  for (const { name } of scope.schema.tables) stepName(name);
  let stage: Stage = {
    steps: [],
    outputs: layOut(resolved),
    extras,
    source: groupedSource(population.source(), resolved.keys),
  };
  const shows = stage.outputs.some(({ sql }) => !sql);
  if (shows) stage = withShows(resolved, stage, stepName);

  const columns = stage.outputs.map(({ column }) => column);
  const ranking = resolved.keys.length > 0 ? rankingOf(bound) : [];
  const tests = (plan.having ?? []).map((threshold) => thresholdOn(columns, threshold).sql);
  const [first] = ranking;
  if (
    plan.limit &&
    first?.by === "measure" &&
    columns.some(({ measure, fn }) => measure === first.index && !fn?.startsWith("count"))
  ) {
    // Blanks all tie, so a ranking that reached them would list every one.
    tests.push(`${quoteName(measureColumn(columns, first.index).name)} is not null`);
  }
  if (shows || tests.length > 0) stage = readingFrom(stepName("measured"), stage, false);
  const { outputs, steps } = stage;
  const term = (output: Output | undefined, desc?: boolean): Term[] =>
    output ? [termOf(output, scope.dialect, desc)] : [];
  const rankBy = ranking.flatMap(({ by, index, desc }) =>
    term(outputs[by === "key" ? index : columns.indexOf(measureColumn(columns, index))], desc),
  );
  const unsorted = outputs.slice(0, resolved.keys.length).flatMap((key) => term(key));
  return {
    extras: stage.extras,
    selection: {
      prefix: steps.length > 0 ? `with ${steps.join(",\n")}` : undefined,
      outputs,
      source: tests.length > 0 ? `${stage.source}\nwhere ${tests.join(" and ")}` : stage.source,
      rankBy,
      thenBy: unsorted.filter(({ sql }) => !rankBy.some((ranked) => ranked.sql === sql)),
      limit: resolved.keys.length > 0 ? plan.limit : undefined,
      nth: plan.nth !== undefined,
      per: term(outputs[bound.per ?? -1])[0],
    },
  };
}
