import type { Cell } from "@/lib/engines/engine";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { cellsIn, keyWording, type Shape } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import type { RunContext } from "@/lib/tools/tool";
import { countSql } from "../grouping/aggregates";
import { type Resolved, rankingOf } from "../grouping/grouping";
import { mayBeBlank } from "../scope/field";
import { fold } from "../scope/text-match";
import type { Page } from "./selection";

const SMALL_GROUP = 5;
const UNSTEADY_FNS = ["avg", "median", "percentile", "stddev", "rate", "ratio"];

/** Aggregates that ride along with a plan's own, and what they tell. */
export type Probes = {
  sql: string[];
  /** How many rows were aggregated, if that is known. */
  rows(page: Page): number | undefined;
  /** The least and greatest of the first measure, over groups past the page too. */
  range(page: Page): Shape["range"];
  notes(page: Page, columns: ComputedColumn[]): Message[];
};

export function probesFor(
  { bound, keys, measures, population, groupSize = "count(*)" }: Resolved,
  { dataset }: RunContext,
): Probes {
  const sql: string[] = [];
  const probe = (aggregate: string): number =>
    sql.includes(aggregate) ? sql.indexOf(aggregate) : sql.push(aggregate) - 1;
  const overall = (aggregate: string): number => probe(keys.length > 0 ? `sum(${aggregate}) over ()` : aggregate);

  // With no groups it is always asked for, since it makes one row of a plan whose figures are all known.
  const total =
    population.where || keys.length === 0 || dataset.source.kind !== "duckdb" ? overall("count(*)") : undefined;
  const blanks = new Map<string, number>();
  for (const { field, per, condition } of measures) {
    for (const used of [field, per]) {
      if (used && mayBeBlank(dataset, bound.scope.table, used) && !blanks.has(used.name)) {
        blanks.set(used.name, overall(countSql([condition, `${used.sql} is null`].filter(Boolean).join(" and "))));
      }
    }
  }
  // A blank is not what a rate counts, but it is in the rate's total.
  const undecided = new Map<string, number>();
  for (const { field, filter } of measures.flatMap(({ column, filters }) => (column.fn === "rate" ? filters : []))) {
    if (mayBeBlank(dataset, bound.scope.table, field) && !filter.op.endsWith("blank") && !bound.scope.childKey(field)) {
      undecided.set(field.name, overall(countSql(`${field.sql} is null`)));
    }
  }
  const [first] = measures;
  const unranked = keys.length > 0 && rankingOf(bound)[0]?.by !== "measure" && !bound.plan.having && !bound.plan.limit;
  const ends =
    unranked && first && isNumeric(first.column)
      ? ["min", "max"].map((fn) => probe(`${fn}(${first.sql}) over ()`))
      : [];
  const unsteady = keys.length > 0 && measures.some(({ column }) => UNSTEADY_FNS.includes(column.fn ?? ""));
  const size = unsteady ? probe(groupSize) : undefined;

  const read = (extras: Cell[] | undefined, at: number): number => Number(extras?.[at]);
  return {
    sql,
    rows: ({ extras: [first] }) => (total === undefined ? bound.scope.table.rowCount : first && read(first, total)),
    range({ extras: [row] }) {
      const [low = null, high = null] = ends.map((at) => row?.[at]);
      return low === null ? undefined : { low, high };
    },
    notes({ rows, rowCount, extras }, columns) {
      const found = (counts: Map<string, number>): { column: string; rows: number }[] =>
        [...counts].map(([column, at]) => ({ column, rows: read(extras[0], at) })).filter((blank) => blank.rows > 0);
      const small = size === undefined ? [] : rows.filter((_, at) => read(extras[at], size) < SMALL_GROUP);
      const examples = small.slice(0, 3).map((row) => keyWording(columns, columns.slice(0, keys.length), row));
      return [
        ...found(blanks).map((blank) => msg("blanks-left-out", blank)),
        ...found(undecided).map((blank) => msg("blanks-in-rate", blank)),
        ...(small.length > 0
          ? [
              msg("small-groups", {
                groups: small.length,
                under: SMALL_GROUP,
                examples,
                atLeast: rows.length < rowCount,
              }),
            ]
          : []),
      ];
    },
  };
}

/** Warnings that the result's own cells give cause for. */
export function cellNotes(shape: Shape): Message[] {
  return shape.columns.flatMap((column) => {
    if (column.tails) return [msg("bins-open-ended", { column: column.name, ...column.tails, format: column.format })];
    if (column.derived === "share") {
      return cellsIn(shape, column).some((share) => Number(share) < 0) ? [msg("shares-of-mixed-signs")] : [];
    }
    if (column.group === undefined || column.type !== "text") return [];
    const spellings = new Map<string, string>();
    for (const value of new Set(cellsIn(shape, column).filter((cell) => typeof cell === "string"))) {
      const key = fold(value);
      const twin = spellings.get(key);
      if (twin !== undefined) return [msg("groups-spelled-alike", { column: column.name, values: [twin, value] })];
      spellings.set(key, value);
    }
    return [];
  });
}
