import { comparesPeriods } from "@/lib/present/result-roles";
import { asRead, helperName, selectList } from "../run/selection";
import { earlierSql } from "./earlier-period";
import type { Resolved } from "./grouping";
import type { Output } from "./groups";
import { qualified, showSql } from "./shows";

export type Stage = { steps: string[]; outputs: Output[]; extras: string[]; source: string };

/** Makes a stage a named step of a WITH clause, and starts a stage that reads it. */
export function readingFrom(name: string, { steps, outputs, extras, source }: Stage, qualify: boolean): Stage {
  const names = extras.map((_, at) => helperName(outputs, `kept${at}`));
  const made = outputs.filter(({ sql }) => sql);
  const list = selectList(
    made,
    extras.map((sql, at) => `${sql} as ${names[at]}`),
  );
  const read = (output: Output): Output => (qualify ? qualified(name, output) : asRead(output.column));
  return {
    steps: [...steps, `${name} as (\n${list}\n${source}\n)`],
    outputs: outputs.map((output) => (output.sql ? read(output) : output)),
    extras: names,
    source: `from ${name}`,
  };
}

/** Fills in the shown columns. An earlier period is joined by its key, so a gap never makes a wrong neighbour. */
export function withShows(resolved: Resolved, grouped: Stage, stepName: (wanted: string) => string): Stage {
  const { bound, population, measures } = resolved;
  const groups = stepName("grouped");
  const stage = readingFrom(groups, grouped, true);
  const keys = stage.outputs.slice(0, resolved.keys.length);
  const earlier = new Map<string, string>();
  const earlierStep = (show: "change" | "yoy"): string => {
    const known = earlier.get(show);
    if (known) return known;
    const name = stepName(show === "yoy" ? "year_before" : "period_before");
    earlier.set(show, name);
    const compared = grouped.outputs.filter(
      ({ column }) => !column.derived && measures[column.measure ?? -1]?.measure.show?.startsWith(show),
    );
    const sql = earlierSql(resolved, show, grouped.outputs.slice(0, keys.length), compared, groups);
    stage.steps.push(`${name} as (\n${sql}\n)`);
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
