import { fold } from "@/lib/base/text-match";
import type { Cell } from "@/lib/engines/engine";
import { isAggregate, MEASURES } from "@/lib/plan/functions";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { cellsIn, keyWording, type Shape } from "@/lib/present/result-roles";
import { mayBeBlank } from "@/lib/query/bind/field";
import { isAdditive } from "@/lib/query/bind/measure";
import { rankingOf } from "@/lib/query/bind/plan";
import { childOf } from "@/lib/query/bind/scope";
import type { RunContext } from "@/lib/query/context";
import type { Resolved } from "@/lib/query/resolve/plan";
import type { ComputedColumn } from "@/lib/results/result";
import { allOf, call, countRows, type Expr, isBlank, isSame, windowed } from "@/lib/tree/expr";
import { scalar, summarise } from "@/lib/tree/rel";
import type { Page } from "./page";

const SMALL_GROUP = 5;

function isUnsteady({ fn = "" }: ComputedColumn): boolean {
  return isAggregate(fn) ? MEASURES[fn].unsteady === true : fn === "rate" || fn === "ratio";
}

/** Aggregates that ride along with a plan's own, and what they tell. */
export type Probes = {
  aggregates: Expr[];
  /** How many rows were aggregated, if that is known. */
  rows(page: Page): number | undefined;
  /** The least and greatest of the first measure, over groups past the page too. */
  range(page: Page): Shape["range"];
  /** In a ranking that a limit has cut: the first measure's total over all groups. */
  whole(page: Page): number | undefined;
  notes(page: Page, columns: ComputedColumn[]): Message[];
};

export function probesFor({ bound, keys, measures, population }: Resolved, { dataset }: RunContext): Probes {
  const { scope, plan } = bound;
  const aggregates: Expr[] = [];
  const probe = (aggregate: Expr): number => {
    const at = aggregates.findIndex((other) => isSame(other, aggregate));
    return at < 0 ? aggregates.push(aggregate) - 1 : at;
  };
  const overall = (aggregate: Expr): number => {
    if (bound.groups.some(({ field }) => field.separator))
      return probe(scalar(summarise(population.rows(), [], [aggregate])));
    return probe(keys.length > 0 ? windowed(call("sum", aggregate)) : aggregate);
  };

  const total = population.size === undefined ? overall(countRows()) : undefined;
  const blanks = new Map<string, number>();
  for (const { field, per, condition, apart } of measures) {
    for (const used of [field, per]) {
      if (used && mayBeBlank(dataset, scope.table, used) && !blanks.has(used.name)) {
        const count = countRows(allOf([condition, isBlank(used)]));
        blanks.set(used.name, overall(apart?.(count) ?? count));
      }
    }
  }
  // A blank is not what a rate counts, but it is in the rate's total.
  const undecided = new Map<string, number>();
  for (const { field, filter } of measures.flatMap(({ column, filters }) => (column.fn === "rate" ? filters : []))) {
    if (mayBeBlank(dataset, scope.table, field) && !filter.op.endsWith("blank") && !childOf(scope, field)) {
      undecided.set(field.name, overall(countRows(isBlank(field))));
    }
  }
  // A formula may hold a window or a group, which no further window can be over.
  const first = keys.length > 0 && measures[0] && isNumeric(measures[0].column) ? measures[0] : undefined;
  const plain = first && (!first.formula || isAdditive(first)) ? first.value : undefined;
  const unranked = rankingOf(bound)[0]?.by !== "measure" && !plan.having && !plan.limit;
  const ends = plain && unranked ? (["min", "max"] as const).map((fn) => probe(windowed(call(fn, plain)))) : [];
  const whole =
    first && plain && plan.limit && isAdditive(first) && !first.column.overlaps ? overall(plain) : undefined;
  // A row of a step may stand for any number of stored ones.
  const size =
    keys.length > 0 &&
    (!scope.base.derived || scope.base.derived.noun) &&
    measures.some(({ column }) => isUnsteady(column))
      ? probe(countRows())
      : undefined;

  const read = (extras: Cell[] | undefined, at: number): number => Number(extras?.[at]);
  return {
    aggregates,
    whole: ({ extras: [row] }) => (whole === undefined || !row ? undefined : read(row, whole)),
    rows: ({ extras: [first] }) => (total === undefined ? population.size : first && read(first, total)),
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
