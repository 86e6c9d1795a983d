import { quoteName } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import { isTime } from "@/lib/present/result-roles";
import { countSql } from "./aggregates";
import type { BoundPlan } from "./bind-plan";
import { earlierRows, shiftFor } from "./earlier-period";
import { isOrdered, type Output } from "./groups";
import type { ResolvedMeasure } from "./measures";
import { uniqueNamer } from "./names";
import type { Population } from "./population";
import { helperName, type Selection, selectList, type Term, termOf } from "./selection";
import { comparesPeriods, qualified, shownColumn, showSql } from "./shows";
import { measureColumn, thresholdOn } from "./thresholds";

export type Resolved = { bound: BoundPlan; population: Population; keys: Output[]; measures: ResolvedMeasure[] };

export function groupedSource(source: string, keys: Output[]): string {
  return keys.length > 0
    ? `${source}\ngroup by ${keys.flatMap(({ parts }, at) => parts ?? String(at + 1)).join(", ")}`
    : source;
}

/** The result's columns in order: groups, each measure with what it shows, then the counts behind each rate. */
function layOut({ keys, measures }: Resolved): Output[] {
  const unique = uniqueNamer();
  const repeated = (name: string): boolean => keys.filter(({ column }) => column.name === name).length > 1;
  const outputs: Output[] = [
    ...keys.map(({ column, ...key }, group) => {
      const name = column.grain && repeated(column.name) ? `${column.name}_${column.grain}` : column.name;
      return { ...key, column: { ...column, name, group } };
    }),
    ...measures.flatMap((resolved, measure) => {
      const { show } = resolved.measure;
      const own = { sql: resolved.sql, column: { ...resolved.column, measure } };
      return show ? [own, { sql: "", column: { ...shownColumn(resolved, show), measure } }] : own;
    }),
    ...measures.flatMap(({ column, condition }, measure): Output[] => {
      if (column.fn !== "rate") return [];
      const count = { type: "integer", fn: "count", measure } as const;
      return [
        {
          sql: countSql(condition),
          column: { ...count, name: "matching", derived: "matching", label: msg("matching-label") },
        },
        { sql: countSql(undefined), column: { ...count, name: "total", derived: "total", label: msg("out-of-label") } },
      ];
    }),
  ];
  const uniquely = outputs.map((output) => ({
    ...output,
    column: { ...output.column, name: unique(output.column.name) },
  }));
  const all = uniquely.find(({ sql, column }) => sql === countSql(undefined) && !column.derived);
  const counts = ({ derived, measure = -1 }: Output["column"]): boolean => {
    const { condition, sql } = measures[measure] ?? {};
    return !derived && !!condition && sql === countSql(condition);
  };
  return uniquely.map((output) =>
    all && counts(output.column) ? { ...output, column: { ...output.column, outOf: all.column.name } } : output,
  );
}

type Stage = { steps: string[]; outputs: Output[]; extras: string[]; source: string };

/** Makes a stage a named step of a WITH clause, and starts a stage that reads it. */
function readingFrom(name: string, { steps, outputs, extras, source }: Stage, qualify: boolean): Stage {
  const names = extras.map((_, at) => helperName(outputs, `kept${at}`));
  const made = outputs.filter(({ sql }) => sql);
  const list = selectList(
    made,
    extras.map((sql, at) => `${sql} as ${names[at]}`),
  );
  const read = (output: Output): Output =>
    qualify ? qualified(name, output) : { column: output.column, sql: quoteName(output.column.name) };
  return {
    steps: [...steps, `${name} as (\n${list}\n${source}\n)`],
    outputs: outputs.map((output) => (output.sql ? read(output) : output)),
    extras: names,
    source: `from ${name}`,
  };
}

/** Fills in the shown columns. An earlier period is joined by its key, so a gap never makes a wrong neighbour. */
function withShows(resolved: Resolved, grouped: Stage, stepName: (wanted: string) => string): Stage {
  const { bound, population, measures } = resolved;
  const stage = readingFrom(stepName("grouped"), grouped, true);
  const keys = stage.outputs.slice(0, resolved.keys.length);
  const earlier = new Map<string, string>();
  const earlierStep = (show: "change" | "yoy"): string => {
    const known = earlier.get(show);
    if (known) return known;
    const name = stepName(show === "yoy" ? "year_before" : "period_before");
    earlier.set(show, name);
    const rows = earlierRows(
      bound,
      population,
      grouped.outputs.slice(0, keys.length),
      shiftFor(bound, population, show),
    );
    const compared = grouped.outputs.filter(
      ({ column }) => !column.derived && measures[column.measure ?? -1]?.measure.show?.startsWith(show),
    );
    stage.steps.push(
      `${name} as (\n${selectList([...rows.keys, ...compared])}\n${groupedSource(rows.source, rows.keys)}\n)`,
    );
    const same = keys.map((key) => `${qualified(name, key).sql} is not distinct from ${key.sql}`);
    stage.source += `\nleft join ${name} on ${same.join(" and ") || "true"}`;
    return name;
  };
  const outputs = stage.outputs.map((output, at) => {
    const [measure, own] = [measures[output.column.measure ?? -1], stage.outputs[at - 1]];
    if (output.sql || !measure || !own) return output;
    const { show = "" } = measure.measure;
    let base: string | undefined;
    if (comparesPeriods(measure.measure.show))
      base = qualified(earlierStep(show.startsWith("yoy") ? "yoy" : "change"), own).sql;
    // With no groups to share it out, the whole is the measure without its filters, or else without the plan's.
    else if (keys.length === 0)
      base = `(select ${measure.unfiltered} ${measure.condition ? population.source() : population.sourceFor(population.defaults)})`;
    return { ...output, sql: showSql(bound, measure, keys, own.sql, base) };
  });
  return { ...stage, outputs };
}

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
      per: term(outputs[bound.per ?? -1])[0],
    },
  };
}
