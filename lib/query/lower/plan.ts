import { PAGE_ROWS } from "@/lib/results/result";
import {
  type Column,
  call,
  column,
  columnsIn,
  countRows,
  type Expr,
  isWindowCall,
  literal,
  nodesOf,
  notBlank,
  rewrite,
  type Term,
} from "@/lib/tree/expr";
import { byItem } from "@/lib/tree/items";
import { columnsOf, type Def, define, derive, join, type Rel, scalar, select, where } from "@/lib/tree/rel";
import { shifted } from "@/lib/tree/time";
import { axisOf } from "../bind/group";
import { layOut } from "../bind/layout";
import { amountOf } from "../bind/measure";
import { rankingOf } from "../bind/plan";
import { measureOutput, type Output, thresholdOn } from "../bind/threshold";
import { type Earlier, notLeapDay } from "../resolve/earlier-period";
import { comparisonOf, type Resolved } from "../resolve/plan";
import { summariseWithItems } from "./items";
import type { Selection } from "./selection";
import { shown } from "./shows";

/** A row for each group. `extras` hold the aggregates that were asked to ride along, and `bases` what each measure's change is on. */
export type Measured = { rel: Rel; outputs: Output[]; extras: Column[]; bases: (Column | undefined)[] };

/** `keys` has a gap for each group that is left out, and `values` for each measure that can't do without it. */
type Grouped = { rel: Rel; keys: (Def | undefined)[]; values: (Def | undefined)[] };

function present<T>(items: (T | undefined)[]): T[] {
  return items.filter((item) => item !== undefined);
}

/** Each use has columns of its own, so that it can be joined to another. */
function grouped({ bound, measures }: Resolved, whole: Rel, exprs: (Expr | undefined)[], more: Def[] = []): Grouped {
  let rows = whole;
  const keys = bound.groups.map(({ key, field: { separator } }, at) => {
    const expr = exprs[at];
    const split = expr && separator ? byItem(rows, expr, separator) : undefined;
    rows = split?.rel ?? rows;
    return expr && { column: define(key).column, expr: split?.item ?? expr };
  });
  const placeOf = ({ id }: Column): number => bound.groups.findIndex(({ key }) => key.id === id);
  const values = measures.map(({ value, column: { name } }) => {
    const needed = nodesOf(value).some(isWindowCall)
      ? keys
      : columnsIn(value)
          .map(placeOf)
          .filter((at) => at >= 0)
          .map((at) => keys[at]);
    const expr = rewrite(value, (part) => (part.kind === "column" ? keys[placeOf(part)]?.column : undefined));
    return needed.includes(undefined) ? undefined : define(expr, name);
  });
  return { rel: summariseWithItems(rows, present(keys), [...present(values), ...more]), keys, values };
}

/** The earlier period's figures under the later one's keys. They are joined by key, so a gap makes no wrong neighbour. */
function earlierGroups(resolved: Resolved, own: Grouped, earlier: Earlier): Grouped | undefined {
  const axis = axisOf(resolved.bound.groups);
  const time = axis && own.keys[axis.index]?.column;
  if (axis && !time) return undefined;
  if (earlier.rows || !time) {
    return (
      earlier.rows &&
      grouped(
        resolved,
        earlier.rows,
        earlier.keys.map((key, at) => own.keys[at] && key),
      )
    );
  }
  const keys = own.keys.map(
    (key, at) => key && earlier.keys[at] && define(key.column === time ? shifted(time, earlier.step) : key.column),
  );
  const values = own.values.map((value) => value && define(value.column));
  const dated = where(own.rel, notBlank(time), earlier.skipsLeapDay ? notLeapDay(time) : undefined);
  return { rel: select(dated, present([...keys, ...values])), keys, values };
}

/** The plan's figures by its groups or, for totals, by those that are `kept`; the others are then blank. */
export function measured(resolved: Resolved, extras: Expr[] = [], kept?: number[]): Measured {
  const { bound, population, measures } = resolved;
  const columns = layOut(
    resolved.keys.map((key) => key.column),
    measures,
  );
  const counts = new Map(
    columns.flatMap((one) => {
      const condition = one.derived === "matching" ? measures[Number(one.measure)]?.condition : undefined;
      return one.derived === "matching" || one.derived === "total"
        ? [[one, define(countRows(condition), one.name)] as const]
        : [];
    }),
  );
  const riding = extras.map((expr) => define(expr, "extra"));
  const exprs = resolved.keys.map(({ expr }, at) => (!kept || kept.includes(at) ? expr : undefined));
  const own = grouped(resolved, population.rows(), exprs, [...counts.values(), ...riding]);

  let { rel } = own;
  const before = new Map([...resolved.earlier].map(([show, earlier]) => [show, earlierGroups(resolved, own, earlier)]));
  for (const other of present([...before.values()])) {
    const same = other.keys.map((key, at) => key && own.keys[at] && call("same", key.column, own.keys[at].column));
    rel = join(rel, "left", other.rel, ...same);
  }
  const keys = own.keys.map((key) => key?.column);
  const defs: Def[] = [];
  const exprOf = (one: (typeof columns)[number]): Expr | undefined => {
    const { group, measure: index = 0, derived } = one;
    const [measure, value] = [measures[index], own.values[index]?.column];
    if (group !== undefined) return keys[group];
    if (derived === "matching" || derived === "total") return counts.get(one)?.column;
    if (!derived || !measure || !value) return value;
    const comparison = comparisonOf(derived);
    // With no groups to share it out, the whole is the measure without its filters, or else without the plan's.
    const rows = (): Rel =>
      measure.condition ? population.rows() : population.rowsFor([...population.defaults, ...population.board]);
    let whole =
      keys.length === 0 && !comparison ? scalar(summariseWithItems(rows(), [], [amountOf(measure)])) : undefined;
    if (derived === "share" && measure.column.overlaps)
      whole = scalar(summariseWithItems(population.rows(), [], [measure.value]));
    return shown(
      bound,
      measure,
      derived,
      keys,
      value,
      comparison ? before.get(comparison)?.values[index]?.column : whole,
    );
  };
  const outputs = columns.map((one): Output => {
    const expr = exprOf(one) ?? literal(null, one.type);
    if (expr.kind === "column") return { expr, column: one };
    defs.push({ column: column(one.name, { ...expr, type: one.type }), expr });
    return { expr: (defs.at(-1) as Def).column, column: one };
  });
  const bases = measures.map(({ measure }, at) => {
    const comparison = comparisonOf(measure.show);
    return comparison && before.get(comparison)?.values[at]?.column;
  });
  return { rel: derive(rel, defs), outputs, extras: columnsOf(riding), bases };
}

/** The groups that pass the plan's `having`, in its order. */
export function groupedSelection({ bound }: Resolved, { rel, outputs }: Measured): Selection {
  const { plan, groups } = bound;
  const keys = outputs.slice(0, groups.length).map(({ expr }) => expr);
  const ranking = groups.length > 0 ? rankingOf(bound) : [];
  const rankBy = ranking.map(
    ({ by, index, desc }): Term => ({ by: (by === "key" && keys[index]) || measureOutput(outputs, index).expr, desc }),
  );
  const [first] = ranking;
  // Blanks all tie, so a ranking that reached them would list every one.
  const mayBeBlank = first?.by === "measure" && !measureOutput(outputs, first.index).column.fn?.startsWith("count");
  const tests = (plan.having ?? []).map((threshold) => thresholdOn(outputs, threshold).test);
  return {
    rel: where(rel, ...tests, plan.limit && mayBeBlank && rankBy[0] ? notBlank(rankBy[0].by) : undefined),
    outputs,
    rankBy,
    thenBy: keys.filter((key) => !rankBy.some(({ by }) => by === key)).map((by) => ({ by })),
    limit: groups.length > 0 ? plan.limit : undefined,
    nth: plan.nth !== undefined,
    per: bound.per === undefined ? undefined : keys[bound.per],
  };
}

/** File order where there is one; in a warehouse or a step, any order that is the same each time. */
function steadyOrder({ bound, population }: Resolved, outputs: Output[]): Term[] {
  const { scope, sort, plan, per } = bound;
  const ranks = sort.length > 0 || per !== undefined || plan.nth !== undefined;
  const isScan = (rel: Rel): boolean =>
    rel.kind === "scan" ||
    (rel.kind === "filter" && !nodesOf(rel.test).some((node) => "rel" in node) && isScan(rel.input));
  const isFile = scope.schema.kind === "duckdb";
  // A plain scan of a file is in order already, and a first page of a warehouse table needs none.
  if (!ranks && (isFile ? isScan(population.rows()) : (plan.limit ?? Infinity) <= PAGE_ROWS)) return [];
  const { position } = scope.base;
  const byCells = position && scope.joins.length === 0 ? [] : outputs.map(({ expr }) => ({ by: expr }));
  return [...(position ? [{ by: position }] : []), ...byCells];
}

function listedSelection(resolved: Resolved): Selection {
  const { bound, population, ranksBlanks } = resolved;
  const { listed, columns, sort, plan, per } = bound;
  const defs = listed.map((field) => define(field, field.name));
  const outputs = columns.map((one, at) => ({ expr: (defs[at] as Def).column, column: one }));
  const ranked = ranksBlanks && sort[0] ? listed[sort[0].index] : undefined;
  return {
    // Blanks all tie, so a ranking that reached them would list every one.
    rel: derive(population.rows(...(ranked ? [notBlank(ranked)] : [])), defs),
    outputs,
    rankBy: sort.map(({ index, desc }) => ({ by: (outputs[index] as Output).expr, desc })),
    thenBy: steadyOrder(resolved, outputs),
    limit: plan.limit,
    nth: plan.nth !== undefined,
    per: per === undefined ? undefined : outputs[per]?.expr,
  };
}

export function selectionOf(resolved: Resolved): Selection {
  return resolved.bound.listed.length > 0 ? listedSelection(resolved) : groupedSelection(resolved, measured(resolved));
}
