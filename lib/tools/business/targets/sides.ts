import { z } from "zod";
import { badInput, needsChoice } from "@/lib/base/errors";
import { count, unique } from "@/lib/base/lists";
import { remembered } from "@/lib/base/remembered";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { GOAL } from "@/lib/datasets/scenarios";
import { confirmedShared, guessShared } from "@/lib/datasets/shared-columns";
import { planSchema } from "@/lib/plan/plan";
import type { ChoiceOption } from "@/lib/present/choice";
import { isNumeric, isTemporal, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireNumber, requireTime } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import { fieldOf, hasField } from "@/lib/query/bind/scope";
import { columnName } from "../../analysis/study/study";
import { amountsOf, counterpart, dateOf, firstNamed, isRowKey, namesCalendar } from "../columns";
import type { Found } from "./periods";

// Which columns are the actual and its target, and what the two share.

export const TOOL = "against_target";

export const targetInput = planSchema.pick({ table: true, filters: true, groupBy: true, limit: true }).extend({
  actual: columnName.optional(),
  time: columnName.optional(),
  targetTable: columnName.optional(),
  target: columnName.optional(),
  /** In one long table: the column that says which side a row is of, and its value for each. */
  scenario: columnName.optional(),
  actualIs: columnName.optional(),
  targetIs: columnName.optional(),
  /** In one table: the period and the columns that a target belongs to, where it is written on each of their rows. */
  targetEach: z.enum(["row", "day", "week", "month", "quarter", "year", "whole"]).optional(),
  targetBy: z.array(columnName).max(12).optional(),
  view: z.enum(["variance", "cumulative", "left", "periods_met"]).optional(),
  only: z.enum(["over", "under", "met", "within"]).optional(),
  order: z.enum(["highest_pct", "lowest_pct", "most_over", "most_under"]).optional(),
});

export type TargetArgs = z.infer<typeof targetInput>;
export type Sides = { table: string; actual: string; targetTable: string; target: string; scenario?: string };
export type Comparison = TargetArgs & Sides & { view: NonNullable<TargetArgs["view"]>; found?: Found };

const BUDGET = /\bbudget|预算/;
const ACTUAL = /\b(actuals?|spent|spend|achieved)\b|实际|完成[额量数值]|实绩|已用/;
const INCOME = /\b(sales|revenue|income|profit|bookings)\b|销售|收入|营收|利润|业绩/;
const SCENARIO =
  /\bscenario\b|^actuals? (or |vs )?budget$|^budget (or |vs )?actuals?$|^(场景|情景|预实|实际 ?预算|预算 ?实际)/;
/** A scenario may go by these names, but so does much else. */
const SORT_OF_ROW = /^((data|record|value|amount|ledger) )?(type|version)$|^(数据|金额)?(类型|版本|口径)$/;
const PERIOD_HEADING =
  /(^| )(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|q[1-4]|(19|20)\d\d \d\d?)( |$)|[\d一二三四五六七八九十](月|季度)/;

const says = (pattern: RegExp, ...names: string[]): boolean => names.some((name) => pattern.test(spacedName(name)));

export const namesGoal = (name: string): boolean => says(GOAL, name);
export const namesActual = (name: string): boolean => says(ACTUAL, name) && !namesGoal(name);

/** A scenario whose values are not known yet is likeliest a budget. */
export function isBudget({ target, targetTable, scenario, targetIs = "budget" }: Sides & TargetArgs): boolean {
  return says(BUDGET, scenario ? targetIs : namesGoal(target) ? target : targetTable);
}

/** Going over a budget for spending is what misses it. */
export function isCeiling(sides: Sides): boolean {
  return isBudget(sides) && !says(INCOME, sides.actual, sides.target, sides.targetTable);
}

/** Whether its periods run across the columns. */
export function isWide({ columns }: TableSchema): boolean {
  return count(columns, (one) => isNumeric(one) && says(PERIOD_HEADING, one.name)) > 2;
}

/** `year` is for a sheet that names none. */
export function unpivoting(table: string, year?: number): Pick<ChoiceOption, "label" | "first"> {
  return { label: msg("planner-unpivot", { table, year }), first: { unpivot: { table, year } } };
}

function targetsIn(table: TableSchema): ColumnSchema[] {
  const amounts = amountsOf(table);
  const goals = amounts.filter(({ name }) => namesGoal(name));
  const plain = namesGoal(table.name) ? amounts.filter(({ name }) => !says(ACTUAL, name)) : [];
  return goals[0] && !isWide(table) ? goals : [...goals, ...plain];
}

/** The amount that a target's name speaks of: Sales for "Sales Target". */
function subjectOf(name: string, amounts: ColumnSchema[]): string | undefined {
  const subject = spacedName(name).replace(GOAL, "").trim();
  return subject ? counterpart(subject, amounts) : undefined;
}

/** The columns of the targets that the actuals have too, each under its name there. */
export function sharedOf(schema: DatasetSchema, { table, targetTable }: Sides): Map<string, string> {
  const scope = bindScope({ ...schema, within: undefined }, { table });
  const [own, other] = [scope.table, findTable(schema, targetTable)];
  const said = confirmedShared(schema, table, targetTable);
  const isLabel = ({ left }: { left: string }): boolean => !isTemporal(fieldOf(scope, left));
  const known = (said ?? guessShared(own, other))
    .filter(isLabel)
    .map(({ left, right }): [string, string] => [left, right]);
  if (said) return new Map(known);
  // A target may also be set by a column of a related table, or by one with a longer name, as Sales Region is to Region.
  const labels = (of: TableSchema): ColumnSchema[] =>
    of.columns.filter((one) => !isTemporal(one) && !amountsOf(of).includes(one) && one.type !== "number");
  const pairs = labels(other)
    .filter(({ name }) => !known.some(([, theirs]) => theirs === name))
    .flatMap(({ name }): [string, string][] => {
      const linked = scope.links.some(
        (link) => link.name !== targetTable && link.columns.some((one) => one.name === name),
      );
      const taken = labels(own).filter((one) => !other.columns.some((same) => same.name === one.name));
      const found = linked && hasField(scope, name) ? fieldOf(scope, name).name : counterpart(name, taken);
      return found && (found === name || !namesCalendar(name)) ? [[found, name]] : [];
    });
  return new Map([...known, ...pairs]);
}

/** The columns of the actuals' table that sort its rows, with first those that the call names. */
export function labelsFor(
  { table, actual, target, time, scenario, ...call }: Comparison,
  schema: DatasetSchema,
): string[] {
  const own = findTable(schema, table);
  const amounts = amountsOf(own);
  const labels = own.columns.filter(
    (one) => !isTemporal(one) && one.type !== "number" && !amounts.includes(one) && !isRowKey(schema, table, one.name),
  );
  const named = [...(call.groupBy ?? []), ...(call.filters ?? [])].map(({ column }) => column);
  return unique([...named, ...labels.map(({ name }) => name)]).filter(
    (name) => ![actual, target, time, scenario].includes(name),
  );
}

function longTables({ tables }: DatasetSchema, names: RegExp): Sides[] {
  return tables.flatMap((table) => {
    const [amount] = amountsOf(table);
    const columns = table.columns.filter(({ name, type }) => type === "text" && says(names, name));
    const side = amount && { table: table.name, actual: amount.name, targetTable: table.name, target: amount.name };
    return side ? columns.map(({ name }) => ({ ...side, scenario: name })) : [];
  });
}

/** Long tables that hold a budget only if their cells say so. */
export const unsureSidesIn = (schema: DatasetSchema): Sides[] => longTables(schema, SORT_OF_ROW);

/** Every actual and target that the data may hold, the likeliest first. */
export const sidesIn = remembered((schema: DatasetSchema): Sides[] => {
  const scored = schema.tables.flatMap((goals) =>
    targetsIn(goals).flatMap(({ name: target }) =>
      schema.tables.flatMap((table) => {
        const targets = targetsIn(table);
        const amounts = amountsOf(table).filter((one) => !targets.includes(one));
        const subject = subjectOf(target, amounts) ?? subjectOf(goals.name, amounts);
        const actual = subject ?? firstNamed(amounts, ACTUAL)?.name ?? amounts[0]?.name;
        if (!actual) return [];
        const sides = { table: table.name, actual, targetTable: goals.name, target };
        const plain = (subject ? 2 : 0) + (says(ACTUAL, actual, table.name) ? 2 : 0);
        const links = table === goals ? (plain ? 3 : 0.1) : sharedOf(schema, sides).size + (dateOf(table) ? 1 : 0);
        return links > 0 ? { sides, score: plain + links } : [];
      }),
    ),
  );
  return [...scored.sort((a, b) => b.score - a.score).map(({ sides }) => sides), ...longTables(schema, SCENARIO)];
});

export function settleSides(args: TargetArgs, schema: DatasetSchema): Comparison {
  const holder = (table?: string, column?: string): string | undefined =>
    table || column ? bindScope({ ...schema, within: undefined }, { table }, [column]).table.name : undefined;
  const likely = [...sidesIn(schema), ...unsureSidesIn(schema)].filter(
    (one) =>
      one.table === (holder(args.table) ?? one.table) &&
      one.targetTable === (holder(args.targetTable) ?? one.targetTable),
  );
  const long = args.scenario && findTable(schema, String(holder(args.table, args.scenario)));
  const amount = long && (args.actual ?? args.target ?? amountsOf(long)[0]?.name);
  const usual: Sides | undefined =
    long && amount
      ? { table: long.name, actual: amount, targetTable: long.name, target: amount }
      : (likely.find((one) => one.actual === args.actual || one.target === args.target) ?? likely[0]);
  const side = (table?: string, column?: string): [string, string] => {
    if (!column) throw badInput(msg("target-needs-columns"));
    const scope = bindScope({ ...schema, within: undefined }, { table }, [column]);
    const field = requireNumber(fieldOf(scope, column), "target");
    if (field.format?.style === "percent") throw badInput(msg("show-needs-additive", { show: "target" }));
    return [scope.table.name, field.name];
  };
  const holds = (table?: string, column = ""): string | undefined =>
    table && (!column || hasField(bindScope({ ...schema, within: undefined }, { table }), column)) ? table : undefined;
  const [table, actual] = side(args.table ?? holds(usual?.table, args.actual), args.actual ?? usual?.actual);
  const [targetTable, target] = side(
    args.targetTable ?? holds(usual?.targetTable, args.target),
    args.target ?? (usual?.scenario ? actual : usual?.target),
  );
  if (targetTable !== table && isWide(findTable(schema, targetTable)))
    throw needsChoice({ prompt: msg("target-is-wide", { table: targetTable }), options: [unpivoting(targetTable)] });
  const scope = bindScope({ ...schema, within: undefined }, { table });
  const mentioned = [...(args.groupBy ?? []), ...(args.filters ?? [])].flatMap(({ column }) =>
    hasField(scope, column) ? fieldOf(scope, column) : [],
  );
  const confirmedDate = confirmedShared(schema, table, targetTable)?.find(({ left }) =>
    isTemporal(fieldOf(scope, left)),
  )?.left;
  const time = args.time
    ? requireTime(fieldOf(scope, args.time), "time").name
    : (mentioned.find(isTemporal)?.name ?? confirmedDate ?? dateOf(scope.table));
  // A call may name a shared column as either table does.
  const shared = [...sharedOf(schema, { table, actual, targetTable, target })];
  const spelled = <T extends { column: string }>(part: T): T => {
    if (hasField(scope, part.column)) return { ...part, column: fieldOf(scope, part.column).name };
    const theirs = fieldOf(bindScope({ ...schema, within: undefined }, { table: targetTable }), part.column);
    const dated = isTemporal(theirs) || namesCalendar(theirs.name);
    const column = shared.find(([, name]) => name === theirs.name)?.[0] ?? (dated ? time : undefined);
    if (!column) throw badInput(msg("column-on-one-side", { column: theirs.name, table }));
    return { ...part, column };
  };
  const nameOf = (column: string): string => fieldOf(scope, column).name;
  const sorting = table === targetTable && (args.scenario ?? (actual === target && usual?.scenario));
  const scenario = sorting ? nameOf(sorting) : undefined;
  if (table === targetTable && actual === target && !scenario) throw badInput(msg("target-needs-columns"));
  const repeats = table === targetTable && !scenario;
  return {
    ...args,
    ...{ table, actual, time, targetTable, target: scenario ? actual : target, scenario },
    ...(!scenario && { actualIs: undefined, targetIs: undefined }),
    targetEach: repeats && (time || args.targetEach === "row") ? args.targetEach : undefined,
    targetBy: repeats ? args.targetBy?.map(nameOf) : undefined,
    // The two sides are its columns already.
    groupBy: args.groupBy?.map(spelled).filter(({ column }) => column !== scenario),
    filters: args.filters?.map(spelled),
    view: args.view ?? "variance",
  };
}
