import { badInput } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import type { SharedColumn } from "@/lib/datasets/meanings";
import { confirmedShared, guessShared, sharedDates } from "@/lib/datasets/shared-columns";
import { namesIn } from "@/lib/plan/formula";
import { isTimeGrain, TIME_GRAINS, type TimeGrain, timeOf } from "@/lib/plan/periods";
import type { Filter, Group, Plan } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { asText, call, columnsIn, type Expr, isAggregateCall, isSame, literal, rewrite } from "@/lib/tree/expr";
import { define, select, union } from "@/lib/tree/rel";
import { bindScope } from "./bind/bind-scope";
import type { Field } from "./bind/field";
import { bindFilter, readBy } from "./bind/filter";
import { childRelations, parentChains } from "./bind/links";
import { findMetric, narrowed } from "./bind/measure";
import { columnsNamed } from "./bind/names";
import { fieldOf, hasField, type Scope } from "./bind/scope";
import { type DerivedTable, isDerived, isStep } from "./bind/tables";
import type { RunContext } from "./context";
import { coverageOf } from "./resolve/coverage";
import { openRows } from "./resolve/rows";
import { edgesOf, picksWithin, startsPeriod } from "./whole-periods";

// A plan whose measures are of several tables of facts runs on their rows stacked. A column that they share is one
// column there, and any other is blank in the rows of other tables. So each table is summed by itself to the plan's
// groups, no row meets another, and periods, totals and ratios need nothing new.

/** A column of the stack, and what it is in each table. */
type Stacked = { name: string; fields: (Field | undefined)[]; grain?: TimeGrain; repeatsPer?: string };

export type SideBySide = {
  /** With the stack in the place of the plan's table. */
  schema: DatasetSchema;
  /** With no period finer than the coarsest table has. */
  plan: Plan;
  /** Refuses groups and filters that not all tables have, and any that takes part of a period that a table keeps whole. */
  check(scope: Scope, groups: Expr[]): void;
  /** The same for a period such as the year to date, whose end only the data tells. */
  checkPeriods(scope: Scope, context: RunContext): Promise<void>;
  /** An expression over the stack, with each aggregate kept to the rows of its own table. */
  apart(scope: Scope, value: Expr): Expr;
};

export const SIDE = "table of row";
const NAME_KEYS = ["column", "otherColumn", "per"];

function namesUsed(schema: DatasetSchema, part: unknown, key = ""): string[] {
  if (typeof part === "string") {
    const isName = (words: string): boolean => columnsNamed(schema, schema.tables, words).length > 0;
    if (key === "formula") return namesIn(part, isName).map(({ name }) => name);
    return NAME_KEYS.includes(key) ? [part] : [];
  }
  if (typeof part !== "object" || part === null) return [];
  const { fn, column } = part as { fn?: string; column?: string };
  const inner = fn === "metric" ? { ...part, column: undefined, metric: findMetric(schema, column) } : part;
  return Object.entries(inner).flatMap(([name, value]) => namesUsed(schema, value, name));
}

/** The other tables whose figures a plan asks for, where no key gives each row of its own just one of theirs. */
function othersOf(schema: DatasetSchema, plan: Plan, scope: Scope): TableSchema[] {
  const { name: own } = scope.table;
  // Whoever writes steps says how they join.
  if (isStep(scope.base)) return [];
  const isFacts = (table: TableSchema): boolean => {
    const { name } = table;
    if (isDerived(table) && !table.saved) return false;
    if (confirmedShared(schema, own, name)) return true;
    // Targets by region and month are facts, though each order points to one of them.
    const chain = parentChains(schema, own).get(name);
    if (chain) return chain.length === 1 && Boolean(chain[0]?.also?.length);
    return !parentChains(schema, name).has(own) && !childRelations(schema, own).some(({ from }) => from.table === name);
  };
  const made = [...(plan.calculated ?? []).map(({ name }) => name), ...(plan.measures ?? []).map(({ as }) => as)];
  const homes = (plan.measures ?? []).flatMap(({ filters: _, ...measure }) => {
    const names = namesUsed(schema, measure).filter((name) => !made.includes(name));
    if (names.length === 0) return scope.table;
    return names.flatMap((name) => {
      if (columnsNamed(schema, [scope.table], name).length > 0) return scope.table;
      const [found, another] = columnsNamed(schema, schema.tables.filter(isFacts), name);
      return found && (!another || (another.table.saved && !found.table.saved)) ? found.table : [];
    });
  });
  return homes.includes(scope.table) ? unique(homes).filter((table) => table !== scope.table) : [];
}

/** Unless the owner has said, the date that a plan names goes with the other's only one. A board takes the first. */
function pairsOf(own: Scope, other: Scope, names: string[], inPeriod: boolean): SharedColumn[] {
  const confirmed = confirmedShared(own.schema, own.table.name, other.table.name);
  if (confirmed) return confirmed;
  const [left, right] = [own, other].map(({ schema, table }) => {
    const dates = table.columns.filter(isTemporal);
    const [asked] = names.flatMap((name) => columnsNamed(schema, [{ ...table, columns: dates }], name));
    return asked?.column ?? (dates.length === 1 || inPeriod ? dates[0] : undefined);
  });
  const guessed = guessShared(own.table, other.table);
  const isDate = ({ left: name }: SharedColumn): boolean =>
    own.table.columns.some((one) => one.name === name && isTemporal(one));
  const keys = own.links.flatMap(({ name, pairs }) =>
    name === other.table.name ? pairs.map(([from, to]) => ({ left: from.name, right: to.name })) : [],
  );
  return [...(left && right ? [sharedDates(left, right)] : []), ...guessed.filter((one) => !isDate(one)), ...keys];
}

function find(scope: Scope, name: string): Field | undefined {
  return hasField(scope, name) ? fieldOf(scope, name) : undefined;
}

function stackedColumn(scopes: Scope[], pairs: SharedColumn[][], name: string): Stacked | undefined {
  const [own, ...others] = scopes as [Scope, ...Scope[]];
  // A table's own column comes before one that a key leads to.
  const holder = scopes.find(({ schema, table }) => columnsNamed(schema, [table], name).length > 0);
  const home = holder ?? scopes.find((scope) => hasField(scope, name));
  if (!home) return undefined;
  const field = fieldOf(home, name);
  const viaPair = pairs[others.indexOf(home)]?.find(({ right }) => isSame(find(home, right), field));
  const sameIn = (scope: Scope, one: Field): Field | undefined => {
    const found = one.origin && find(scope, `${one.origin.table}.${one.origin.column}`);
    const label = one.type === "text" ? find(scope, one.name) : undefined;
    // Both reach it through keys, or one holds a label that the other looks up.
    const isLinked = (other: Field): boolean => other.table !== scope.table.name || one.table !== home.table.name;
    return found && one.table !== home.table.name ? found : label && isLinked(label) ? label : undefined;
  };
  const first = home === own ? field : viaPair ? find(own, viaPair.left) : sameIn(own, field);
  const met = pairs.map((list) => list.find(({ left }) => isSame(find(own, left), first)));
  const rest = others.map((scope, at) => {
    if (scope === home) return field;
    const pair = met[at];
    return pair ? find(scope, pair.right) : sameIn(scope, field);
  });
  const grain = TIME_GRAINS.findLast((one) => met.some((pair) => pair?.grain === one));
  return { name: name.includes(".") && field.name !== name ? name : field.name, fields: [first, ...rest], grain };
}

/** An amount that repeats on an order's lines brings the order with it, to be counted once. */
function withOwner(column: Stacked): Stacked[] {
  const fields = column.fields.map((field) =>
    field?.kind === "column" ? (field.repeatsFor as Field | undefined) : undefined,
  );
  const name = `${column.name} · ${fields.find(Boolean)?.name}`;
  return fields.some(Boolean)
    ? [
        { ...column, repeatsPer: name },
        { name, fields },
      ]
    : [column];
}

function isShared({ fields }: Stacked): boolean {
  return fields.every((field) => field !== undefined);
}

function stackOf(scopes: Scope[], columns: Stacked[], filters: Filter[], history: boolean): DerivedTable {
  const names = scopes.map(({ table }) => table.name);
  const described = columns.map(({ name, fields, repeatsPer }) => {
    const given = fields.filter((field) => field !== undefined);
    const { format, scale, origin, type } = given[0] as Field;
    const wide = (["text", "datetime"] as const).find((one) => given.some((field) => field.type === one));
    return { name, type: wide ?? type, format, scale, origin, repeatsPer };
  });
  return {
    name: String(names[0]),
    rowCount: scopes.reduce((sum, { table }) => sum + table.rowCount, 0),
    columns: [...described, { name: SIDE, type: "integer" }],
    history,
    stacked: names,
    spellings: scopes.map(
      (_, side) =>
        new Map(columns.flatMap(({ name, fields }) => (fields[side] ? [[name, fields[side].name] as const] : []))),
    ),
    facts: scopes[0]?.table.facts,
    async open(context) {
      const sides = [];
      for (const [side, scope] of scopes.entries()) {
        const cells = described.map(({ name, type }, at) => {
          const field = columns[at]?.fields[side];
          return define(field && type === "text" ? asText(field) : (field ?? literal(null, type)), name);
        });
        // Asking for a value by name replaces a default filter on its column.
        const asked = filters.flatMap((one) => (hasField(scope, one.column) ? bindFilter(scope, one) : []));
        const reads = cells.map(({ expr }) => expr);
        const { rowsFor, defaults, board, notes } = await openRows(scope, context, reads, asked);
        sides.push({ rel: select(rowsFor([...defaults, ...board]), [...cells, define(literal(side), SIDE)]), notes });
      }
      const [first, ...others] = sides.map(({ rel }) => rel);
      const dates = columns.find((one) => isShared(one) && one.fields.some((field) => field && isTemporal(field)));
      const note = msg("side-by-side", {
        tables: names,
        dates: dates && unique(dates.fields.map((one) => String(one?.name))),
      });
      return {
        rel: union(first as NonNullable<typeof first>, ...others),
        notes: [note, ...sides.flatMap(({ notes }) => notes)],
      };
    },
  };
}

function coarsened(group: Group, least: TimeGrain): Group {
  const { grain = "day" } = group;
  if (grain === "fiscal_year" || (least !== "year" && grain === "fiscal_quarter")) return group;
  if (grain === "month_of_year" && least === "month") return group;
  return isTimeGrain(grain) && TIME_GRAINS.indexOf(grain) >= TIME_GRAINS.indexOf(least)
    ? group
    : { ...group, grain: least };
}

/** Nothing, for a plan whose measures are all of one table. */
export function sideBySide(schema: DatasetSchema, plan: Plan): SideBySide | undefined {
  if (schema.tables.length < 2 || plan.join?.length || !plan.measures?.length) return undefined;
  const names = unique(namesUsed(schema, [plan.groupBy, plan.filters, plan.measures, plan.calculated]));
  const unfiltered = { ...schema, within: undefined };
  const own = bindScope(unfiltered, { table: plan.table }, namesUsed(schema, [plan.measures[0]]));
  const others = othersOf(schema, plan, own);
  if (others.length === 0) return undefined;
  if (plan.measures.some(({ fn }) => fn === "rate")) throw badInput(msg("side-by-side-rate"));

  const pairs = others.map(({ name }) =>
    pairsOf(own, bindScope(unfiltered, { table: name }), names, Boolean(schema.within?.period)),
  );
  const date = pairs[0]?.find(({ left }) => isTemporal(find(own, left) ?? { type: "text" }));
  // A board's period is worked out once, for the stack. With no date in common it is not followed, lest one side alone is.
  const within = schema.within && { ...schema.within, period: undefined };
  const scopes = [own.table, ...others].map(({ name }) =>
    bindScope({ ...schema, within }, { table: name, allRows: plan.allRows }),
  );
  const found = [...pairs.flat().map(({ left }) => left), ...names].flatMap(
    (name) => stackedColumn(scopes, pairs, name) ?? [],
  );
  const columns = [...new Map(found.map((one) => [one.name, one])).values()].flatMap(withOwner);
  const stack = stackOf(scopes, columns, plan.filters ?? [], date !== undefined);
  const grainOf = (name: string): TimeGrain | undefined => stackedColumn(scopes, pairs, name)?.grain;
  const requireWholePeriods = (filters: Filter[], latest?: number): void => {
    for (const filter of [...filters, ...(plan.measures ?? []).flatMap((measure) => measure.filters ?? [])]) {
      const grain = grainOf(filter.column);
      if (!grain) continue;
      const edges = edgesOf(filter, schema.meanings.fiscalYearStart, latest);
      if (picksWithin(filter, { grain }) || !edges.every((edge) => startsPeriod(edge, { grain })))
        throw badInput(msg("side-by-side-grain", { column: filter.column, grain }));
    }
  };
  const filtersOn = ({ filters, board }: Scope): Filter[] => [...filters, ...board].map(({ filter }) => filter);
  const groupBy = plan.groupBy?.map((group) => {
    const grain = grainOf(group.column);
    return grain ? coarsened(group, grain) : group;
  });

  const oneSided = (scope: Scope, ...exprs: Expr[]): Stacked[] =>
    columnsIn(...exprs).flatMap((read) => {
      const column = columns[scope.base.columns.findIndex((one) => isSame(one, read))];
      return column && !isShared(column) ? column : [];
    });
  const refusal = ({ name, fields }: Stacked): Error =>
    badInput(
      msg("side-by-side-unshared", { column: name, table: String(scopes[fields.indexOf(undefined)]?.table.name) }),
    );
  return {
    schema: { ...schema, tables: [stack] },
    plan: { ...plan, table: stack.name, groupBy },
    check(scope, groups) {
      const [column] = oneSided(scope, ...groups, ...readBy(scope.filters));
      if (column) throw refusal(column);
      requireWholePeriods(filtersOn(scope));
    },
    async checkPeriods(scope, context) {
      const { max } = date ? await coverageOf(fieldOf(own, date.left), context) : {};
      if (max) requireWholePeriods(filtersOn(scope), timeOf(String(max).slice(0, 10)));
    },
    apart: (scope, value) =>
      rewrite(value, (part) => {
        if (!isAggregateCall(part)) return undefined;
        const read = oneSided(scope, part);
        const side = scopes.findIndex((_, at) => read.every(({ fields }) => fields[at]));
        if (side < 0) throw refusal(read[0] as Stacked);
        return narrowed(part, call("eq", fieldOf(scope, SIDE), side));
      }),
  };
}
