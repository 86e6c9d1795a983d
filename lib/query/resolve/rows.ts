import { appError } from "@/lib/base/errors";
import { groupBy } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import {
  allOf,
  anyOf,
  type Column,
  call,
  columnsIn,
  countRows,
  type Expr,
  isBlank,
  isSame,
  literal,
  notBlank,
} from "@/lib/tree/expr";
import { derive, isIn, join, limit, type Rel, select, summarise, where } from "@/lib/tree/rel";
import { actualsFilter, actualsOf } from "../bind/actuals";
import { onlyNarrows } from "../bind/condition";
import { type BoundFilter, bindFilter, readBy } from "../bind/filter";
import { comparable, type Link, matches } from "../bind/links";
import { type Child, childOf, owns, type Scope, tablesOf } from "../bind/scope";
import { isStep, type Reached } from "../bind/tables";
import type { RunContext } from "../context";
import { lookUp } from "../run";
import { type Clauses, clausesNotes, clausesWording, resolveFilters } from "./clauses";
import { spellFormulas } from "./text";

// A scope as a relation: its table, with those others that the call reads, each under its default filter.

export type OpenRows = {
  /** What the dataset adds, and what a board does. */
  defaults: Clauses;
  board: Clauses;
  /** The rows that pass these clauses and any further conditions. */
  rowsFor(clauses: Clauses, conditions?: Expr[]): Rel;
  testsOf(clauses: Clauses): Expr[];
  /** The rows of each table that the plan joins. */
  joined: Rel[];
  /** For what is looked up about these rows. */
  context: RunContext;
  notes: Message[];
};

/** Asking for a category by name ("former staff") replaces the default filter on its column. */
function defaultsOf(scope: Scope, table: Reached, asked: BoundFilter[]): BoundFilter[] {
  const stored = scope.schema.meanings.defaultFilters.filter((one) => one.table === table.name);
  if (scope.allRows || isStep(table)) return [];
  const names = { ...scope, joins: [], computed: [] };
  const prefix = (column: string): string =>
    table !== scope.base && table.columns.some(({ name }) => name === column)
      ? `${table.alias ?? table.name}.${column}`
      : column;
  const bound = stored
    .flatMap(({ filters }) => filters)
    .map((one) =>
      bindFilter(names, {
        ...one,
        column: prefix(one.column),
        otherColumn: one.otherColumn && prefix(one.otherColumn),
      }),
    );
  const named = asked.filter(
    ({ field, filter }) =>
      ["text", "boolean"].includes(field.type) && ["eq", "in"].includes(filter.op) && !onlyNarrows(filter),
  );
  const replaced = bound.filter(({ field }) => named.some((own) => isSame(own.field, field)));
  const alternatives = new Set(replaced.flatMap(({ filter }) => filter.or ?? []));
  return bound.filter((one) => !replaced.includes(one) && !alternatives.has(one.filter.or ?? Number.NaN));
}

/** The links that the expressions need, each after those that it builds on, and the default filters that come with them. */
function neededLinks(scope: Scope, reads: Expr[], asked: BoundFilter[]): Map<Reached, BoundFilter[]> {
  const needed = new Map<Reached, BoundFilter[]>();
  const add = (table: Reached): void => {
    if (needed.has(table)) return;
    if (table !== scope.base) add((table as Link).via);
    const defaults = defaultsOf(scope, table, asked);
    needed.set(table, defaults);
    addFor(readBy(defaults));
  };
  const addFor = (exprs: Expr[]): void => {
    for (const link of scope.links) if (owns(link, ...exprs)) add(link);
  };
  add(scope.base);
  addFor(reads);
  return needed;
}

export async function repeatsKey(context: RunContext, rows: Rel, key: Expr[]): Promise<boolean> {
  const counted = summarise(where(rows, ...key.map(notBlank)), key, [countRows()]);
  return (await lookUp(context, limit(where(counted, call("gt", counted.columns.at(-1) as Column, 1)), 1))).length > 0;
}

/** The key was unique when it was confirmed, but the data may have been replaced since. */
async function withLink(rows: Rel, link: Link, context: RunContext, reads: Expr[]): Promise<Rel> {
  const { rel } = await link.open(context, reads);
  if (
    await repeatsKey(
      context,
      rel,
      link.pairs.map(([, key]) => key),
    )
  ) {
    throw appError(422, msg("key-not-unique", { ...link.relation.to, other: link.relation.from.table }));
  }
  return join(rows, "left", rel, ...link.pairs.map(matches));
}

/** Windows are computed in layers, since one may be over another. */
export function withWindows(rows: Rel, waiting: Column[]): Rel {
  const isReady = ({ window }: Column): boolean =>
    !columnsIn(window as Expr).some(({ id }) => waiting.some((one) => one.id === id));
  const defs = waiting.filter(isReady).map((column) => ({ column, expr: column.window as Expr }));
  return defs.length > 0
    ? withWindows(
        derive(rows, defs),
        waiting.filter((one) => !isReady(one)),
      )
    : rows;
}

/** Whether a row has some row of a child that passes these clauses. It is a subquery, so no row repeats. */
function hasChild({ pairs }: Child, child: OpenRows, clauses: Clauses): Expr {
  const sides = pairs.map((pair) => comparable(...pair));
  const side = (at: 0 | 1): Expr =>
    sides
      .map((pair) => pair[at])
      .reduce((a, b) => call("join", call("join", call("to_text", a), literal("\u001f")), call("to_text", b)));
  return isIn(side(1), select(child.rowsFor([...child.defaults, ...clauses]), [side(0)]));
}

/** `reads` are all that the call will ask of these rows, and `asked` its own filters. `outer` is what a scope that
 * joins them asks besides. */
export async function openRows(
  scope: Scope,
  context: RunContext,
  reads: Expr[],
  asked: BoundFilter[],
  outer: Expr[] = [],
): Promise<OpenRows> {
  const boardFilters = scope.board;
  const wanted = [...reads, ...readBy(boardFilters), ...scope.joins.flatMap(({ tests }) => tests)];
  const tables = neededLinks(scope, wanted, [...asked, ...boardFilters]);
  const read = columnsIn(...wanted, ...readBy([...tables.values()].flat()));
  const actuals = actualsOf(scope, [...read, ...outer]);
  const own = new Set(tablesOf(scope).flatMap(({ columns }) => columnsIn(...columns).map(({ id }) => id)));
  const reached = new Set(read.flatMap((one) => (own.has(one.id) ? [] : (childOf(scope, one) ?? []))));
  const links = scope.links.filter((one) => tables.has(one));
  const used = [
    ...read,
    ...outer,
    ...actuals.map(({ field }) => field),
    ...[...links, ...reached].flatMap(({ pairs }) => pairs.flat()),
  ];
  const opened = await scope.base.open(context, used);
  const notes = [...opened.notes, ...(await spellFormulas(wanted, context))];

  let linked = opened.rel;
  for (const link of links) linked = await withLink(linked, link, context, used);
  const joined: Rel[] = [];
  for (const { scope: other, tests } of scope.joins) {
    const rows = await openRows(other, context, tests, asked, used);
    joined.push(rows.rowsFor([...rows.defaults, ...rows.board]));
    notes.push(...rows.notes);
  }
  const children = new Map<Child, OpenRows>();
  for (const child of reached) {
    const rows = await openRows(
      child.scope,
      context,
      read.filter(({ id, window }) => !own.has(id) && !window),
      asked,
      used,
    );
    children.set(child, rows);
    notes.push(...rows.notes);
  }

  const testsOf = (clauses: Clauses): Expr[] => {
    const through = (child: Child | undefined, some: Clauses): Expr[] =>
      child
        ? [hasChild(child, children.get(child) as OpenRows, some)]
        : some.map((clause) => anyOf(clause.map(({ test }) => test)));
    const homeOf = ([first]: Clauses[number]): Child | undefined =>
      first && children.size > 0 ? childOf(scope, first.field) : undefined;
    const isMixed = (clause: Clauses[number]): boolean => clause.some((one) => homeOf([one]) !== homeOf(clause));
    // Clauses on one such table must hold for the same row of it.
    return groupBy(clauses, (clause) => (!isMixed(clause) && homeOf(clause)) || clause).flatMap((some) => {
      const [clause = []] = some;
      return isMixed(clause)
        ? anyOf(clause.flatMap((one) => through(homeOf([one]), [[one]])))
        : through(homeOf(clause), some);
    });
  };
  const windows = read.filter(({ window }) => window);
  const stageOf = (clause: Clauses[number]): "scan" | "rows" | "windows" => {
    const tests = clause.map(({ test }) => test);
    if (columnsIn(...tests).some(({ window }) => window)) return "windows";
    // A clicked value picks among rows whose windows are already computed.
    if (clause.some(({ filter }) => onlyNarrows(filter))) return windows.length > 0 ? "windows" : "rows";
    const isOfJoin = scope.joins.some(({ right }) => right && owns(right, ...tests));
    return clause.every(({ ofScan }) => ofScan) && !isOfJoin ? "scan" : "rows";
  };
  const rowsFor: OpenRows["rowsFor"] = (clauses, conditions = []) => {
    const at = (stage: ReturnType<typeof stageOf>): Expr[] =>
      testsOf(clauses.filter((clause) => stageOf(clause) === stage));
    const all = scope.joins.reduce(
      (left, { how, tests }, place) => join(left, how, joined[place] as Rel, ...tests),
      where(linked, ...at("scan")),
    );
    return where(withWindows(where(all, ...at("rows")), windows), allOf([...at("windows"), ...conditions]));
  };

  const whole = (): Rel => rowsFor([]);
  const narrowed = {
    ...context,
    actuals: actuals.flatMap(({ field: { origin }, actuals }) => (origin ? { ...origin, actuals } : [])),
  };
  const ofScan = async (filters: BoundFilter[], spared?: Expr): Promise<Clauses> =>
    (await resolveFilters(filters, narrowed, whole, rowsFor)).map((clause) =>
      clause.map((one) => ({ ...one, ofScan: true, test: spared ? anyOf([spared, one.test]) : one.test })),
    );
  const defaults: Clauses = [];
  for (const [table, filters] of tables) {
    // A row that points to nothing is not among those that the other table's filter leaves out.
    const key = table === scope.base ? undefined : (table as Link).pairs[0]?.[1];
    defaults.push(...(await ofScan(filters, key && isBlank(key))));
  }
  const board = await ofScan(boardFilters);
  if (defaults.length > 0) notes.unshift(msg("default-filter-applied", { where: clausesWording(defaults) }));
  const ownNames = { ...scope, joins: [], computed: [] };
  const ofActuals = await ofScan(actuals.map((one) => bindFilter(ownNames, actualsFilter(one))));
  if (ofActuals.length > 0) notes.unshift(msg("actuals-only", { where: clausesWording(ofActuals) }));
  defaults.push(...ofActuals);
  return {
    defaults,
    board,
    rowsFor,
    testsOf,
    joined,
    context: narrowed,
    notes: [...notes, ...clausesNotes([...defaults, ...board])],
  };
}
