import { range, unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { DAY, dateOfTime, timeOf } from "@/lib/plan/periods";
import { isTemporal } from "@/lib/present/column-kind";
import {
  call,
  choose,
  columnsIn,
  countRows,
  type Expr,
  isBlank,
  isWindowCall,
  keyOf,
  literal,
  nodesOf,
  onlyIf,
  rewrite,
} from "@/lib/tree/expr";
import { type Aggregate, type Def, define, join, limit, type Rel, select, summarise, where } from "@/lib/tree/rel";
import { addedCounts, readsMuch } from "./kept-tables";

// A join of periods with dated rows gives each row once for every period that it spans. Where the rows are only
// counted, those whose dates fall between the same borders are counted first, and joined as one.

const FEWEST_PERIODS = 3;
const MOST_PERIODS = 4000;
const MOST_DAYS = 20_000;

/** With a row's date on the left, the days from a period's date to where the outcome changes. */
const TURNS_AFTER: Partial<Record<string, number>> = { lt: 0, gte: 0, lte: 1, gt: 1 };

type Join = Extract<Rel, { kind: "join" }>;
/** A join, with the filters above it. `inline` says an expression from above in the join's own columns. */
type Joined = { joined: Join; tests: Expr[]; inline(expr: Expr): Expr };
type Comparison = { date: Expr; border: Expr; after: number; of(date: Expr, border: Expr): Expr };

function joinUnder(rel: Rel): Joined | undefined {
  if (rel.kind === "join") return { joined: rel, tests: [], inline: (expr) => expr };
  const below = (rel.kind === "filter" || rel.kind === "derive") && joinUnder(rel.input);
  if (!below) return undefined;
  if (rel.kind === "filter") return { ...below, tests: [...below.tests, below.inline(rel.test)] };
  const defined = (part: Expr): Expr | undefined =>
    part.kind === "column" ? rel.defs.find(({ column }) => column.id === part.id)?.expr : undefined;
  return { ...below, inline: (expr) => below.inline(rewrite(expr, defined)) };
}

function comparisonOf(part: Expr, isOfPeriods: (column: Expr) => boolean): Comparison | undefined {
  if (part.kind !== "call" || part.args.some(({ type }) => type !== "date")) return undefined;
  const after = TURNS_AFTER[part.fn];
  const at = part.args.findIndex((side) => columnsIn(side)[0] && !columnsIn(side).some(isOfPeriods));
  const [date, border] = [part.args[at], part.args[1 - at]];
  if (after === undefined || !date || !border || !columnsIn(border).every(isOfPeriods)) return undefined;
  if (!columnsIn(date).every(isTemporal)) return undefined;
  return { date, border, after: at ? 1 - after : after, of: (a, b) => ({ ...part, args: at ? [b, a] : [a, b] }) };
}

/** The latest of the sorted `borders` that a day has reached, or -1. Days count from the first border. */
function borderReached(day: Expr, borders: number[]): Expr {
  const last = Number(borders.at(-1));
  const reached = borders.flatMap((border, at) => range((borders[at + 1] ?? last + 1) - border).map(() => border));
  const place = choose(
    [
      [call("lt", day, 0), 1],
      [call("gt", day, last), last + 2],
    ],
    call("add", day, 2),
  );
  return call("pick", place, -1, ...reached);
}

/** The same counts from far fewer joined rows; or nothing, if the groups are not such counts. */
export async function bySpans(groups: Aggregate, ask: (rel: Rel) => Promise<Cell[][]>): Promise<Aggregate | undefined> {
  const under = joinUnder(groups.input);
  const counts = groups.values.every(({ expr }) => expr.kind === "call" && /^count_(rows|if)$/.test(expr.fn));
  if (!under || !counts) return undefined;
  const { joined, tests, inline } = under;
  const { left: periods, right: rows, how, on } = joined;
  if (!on || (how !== "inner" && how !== "left") || readsMuch(periods)) return undefined;
  const isOfPeriods = (one: Expr): boolean => periods.columns.some((own) => keyOf(own) === keyOf(one));
  const nodes = nodesOf(on, ...tests, ...[...groups.keys, ...groups.values].map(({ expr }) => inline(expr)));
  if (nodes.some((one) => isWindowCall(one) || one.kind === "in" || one.kind === "scalar")) return undefined;
  if (!nodesOf(on).some((one) => comparisonOf(one, isOfPeriods))) return undefined;

  const comparisons = nodes.flatMap((one) => comparisonOf(one, isOfPeriods) ?? []);
  const listed = await ask(
    limit(
      select(
        periods,
        comparisons.map(({ border }) => border),
      ),
      MOST_PERIODS + 1,
    ),
  );
  const times = listed.flatMap((row) =>
    comparisons.flatMap(({ after }, at) => (row[at] === null ? [] : timeOf(String(row[at])) + after * DAY)),
  );
  const sorted = unique(times).sort((a, b) => a - b);
  const [first = 0] = sorted;
  const borders = sorted.map((time) => (time - first) / DAY);
  const isFit = listed.length >= FEWEST_PERIODS && listed.length <= MOST_PERIODS && Number(borders.at(-1)) <= MOST_DAYS;
  if (!isFit) return undefined;

  const dayOf = (date: Expr): Expr => call("days_between", literal(dateOfTime(first), "date"), date);
  const size = define(countRows());
  const kept = new Map<string, Def>();
  const keep = (expr: Expr, as: () => Expr): Expr => {
    if (!kept.has(keyOf(expr))) kept.set(keyOf(expr), define(as()));
    return (kept.get(keyOf(expr)) as Def).column;
  };
  // A period that no row falls in has blanks for the rows' columns, of which a formula may still make a date.
  const ofNoRow = (date: Expr): Expr =>
    rewrite(date, (part) => (part.kind === "column" ? call("to_date", literal(null)) : undefined));
  const merged = (expr: Expr, isJoined: boolean): Expr =>
    rewrite(expr, (part) => {
      if (part.kind === "column") return isOfPeriods(part) ? part : keep(part, () => part);
      const { date, border, of } = comparisonOf(part, isOfPeriods) ?? {};
      if (!date || !border || !of) return undefined;
      const reached = keep(dayOf(date), () => borderReached(dayOf(date), borders));
      return of(isJoined ? choose([[isBlank(size.column), dayOf(ofNoRow(date))]], reached) : reached, dayOf(border));
    });
  const above = (expr: Expr): Expr => merged(inline(expr), true);
  const weight = call("coalesce", size.column, 1);
  const keys = groups.keys.map(({ column, expr }) => ({ column, expr: above(expr) }));
  const values = groups.values.map(({ column, expr }) => {
    const [condition] = expr.kind === "call" ? expr.args : [];
    return { column, expr: addedCounts(onlyIf(condition && above(condition), weight)) };
  });
  const [matches, passes] = [merged(on, false), tests.map((test) => merged(test, true))];
  const input = where(join(periods, how, summarise(rows, [...kept.values()], [size]), matches), ...passes);
  return { ...groups, input, keys, values };
}
