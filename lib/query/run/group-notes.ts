import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import { comparesPeriods, keyWording } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import { unfinishedPeriodNotes } from "../filters/coverage";
import { timeOf } from "../filters/periods";
import { countSql } from "../grouping/aggregates";
import { isTimeGrain } from "../grouping/group-keys";
import type { Resolved } from "../grouping/grouping";
import { axisOf } from "../grouping/shows";
import { exactProfileOf, type Field } from "../scope/field";
import type { Page } from "./selection";

const SMALL_GROUP = 5;
const UNSTEADY_FNS = ["avg", "median", "percentile", "stddev", "rate", "ratio"];

/** Aggregates that ride along with a plan's own, and what they tell. */
export type Probes = {
  sql: string[];
  /** How many rows were aggregated, if that is known. */
  rows(page: Page): number | undefined;
  notes(page: Page, columns: ComputedColumn[]): Message[];
};

export function probesFor({ bound, keys, measures, population }: Resolved, { dataset }: RunContext): Probes {
  const sql: string[] = [];
  const probe = (aggregate: string): number =>
    sql.includes(aggregate) ? sql.indexOf(aggregate) : sql.push(aggregate) - 1;
  const overall = (aggregate: string): number => probe(keys.length > 0 ? `sum(${aggregate}) over ()` : aggregate);
  const mayBeBlank = (field: Field): boolean =>
    field.table !== bound.scope.table.name || exactProfileOf(dataset, field)?.blanks !== 0;

  // With no groups it is always asked for, since it makes one row of a plan whose figures are all known.
  const total =
    population.where || keys.length === 0 || dataset.source.kind !== "duckdb" ? overall("count(*)") : undefined;
  const blanks = new Map<string, number>();
  for (const { field, per, condition } of measures) {
    for (const used of [field, per]) {
      if (used && mayBeBlank(used) && !blanks.has(used.name)) {
        blanks.set(used.name, overall(countSql([condition, `${used.sql} is null`].filter(Boolean).join(" and "))));
      }
    }
  }
  const unsteady = keys.length > 0 && measures.some(({ column }) => UNSTEADY_FNS.includes(column.fn ?? ""));
  const size = unsteady ? probe("count(*)") : undefined;

  const read = (extras: Cell[] | undefined, at: number): number => Number(extras?.[at]);
  return {
    sql,
    rows: ({ extras: [first] }) => (total === undefined ? bound.scope.table.rowCount : first && read(first, total)),
    notes({ rows, extras }, columns) {
      const left = [...blanks]
        .map(([column, at]) => ({ column, rows: read(extras[0], at) }))
        .filter((blank) => blank.rows > 0);
      const small = size === undefined ? [] : rows.filter((_, at) => read(extras[at], size) < SMALL_GROUP);
      const examples = small.slice(0, 3).map((row) => keyWording(columns, columns.slice(0, keys.length), row));
      return [
        ...left.map((blank) => msg("blanks-left-out", blank)),
        ...(small.length > 0 ? [msg("small-groups", { groups: small.length, under: SMALL_GROUP, examples })] : []),
      ];
    },
  };
}

export async function periodNotes(
  { bound, keys }: Resolved,
  { rows }: Page,
  columns: ComputedColumn[],
  context: RunContext,
): Promise<Message[]> {
  const axis = axisOf(bound);
  const changes = columns.flatMap(({ derived }, at) => (comparesPeriods(derived) ? at : []));
  const notes = rows.some((row) => changes.some((at) => row[at] === null)) ? [msg("no-earlier-period")] : [];
  const grain = axis && keys[axis.index]?.column.grain;
  if (!axis?.field.origin || !isTimeGrain(grain)) return notes;
  const times = rows.flatMap((row) => (row[axis.index] === null ? [] : timeOf(String(row[axis.index]))));
  return times.length === 0
    ? notes
    : [...notes, ...(await unfinishedPeriodNotes(axis.field, grain, Math.max(...times), context))];
}
