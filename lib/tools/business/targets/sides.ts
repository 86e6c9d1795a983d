import { z } from "zod";
import { badInput, needsChoice } from "@/lib/base/errors";
import { count } from "@/lib/base/lists";
import { remembered } from "@/lib/base/remembered";
import type { ColumnSchema, DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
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
import { amountsOf, counterpart, dateOf, firstNamed, namesCalendar } from "../columns";
import type { Found } from "./periods";

// Which columns are the actual and its target, and what the two share.

export const TOOL = "against_target";

export const targetInput = planSchema.pick({ table: true, filters: true, groupBy: true, limit: true }).extend({
  actual: columnName.optional(),
  time: columnName.optional(),
  targetTable: columnName.optional(),
  target: columnName.optional(),
  view: z.enum(["variance", "cumulative", "left", "periods_met"]).optional(),
  only: z.enum(["over", "under", "met", "within"]).optional(),
  order: z.enum(["highest_pct", "lowest_pct", "most_over", "most_under"]).optional(),
});

export type TargetArgs = z.infer<typeof targetInput>;
export type Sides = { table: string; actual: string; targetTable: string; target: string };
export type Comparison = TargetArgs & Sides & { view: NonNullable<TargetArgs["view"]>; found?: Found };

const GOAL = /\b(targets?|goals?|budget(s|ed)?|quotas?|planned)\b|(^| )plan$|目标|预算|计划|任务[额量数]/;
const BUDGET = /\bbudget|预算/;
const ACTUAL = /\b(actuals?|spent|spend|achieved)\b|实际|完成[额量数值]|实绩|已用/;
const INCOME = /\b(sales|revenue|income|profit|bookings)\b|销售|收入|营收|利润|业绩/;
const PERIOD_HEADING =
  /(^| )(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|q[1-4]|(19|20)\d\d \d\d?)( |$)|[\d一二三四五六七八九十](月|季度)/;

const says = (pattern: RegExp, ...names: string[]): boolean => names.some((name) => pattern.test(spacedName(name)));

export const namesGoal = (name: string): boolean => says(GOAL, name);
export const isBudget = ({ target, targetTable }: Sides): boolean =>
  says(BUDGET, namesGoal(target) ? target : targetTable);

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
  return scored.sort((a, b) => b.score - a.score).map(({ sides }) => sides);
});

export function settleSides(args: TargetArgs, schema: DatasetSchema): Comparison {
  const holder = (table?: string, column?: string): string | undefined =>
    table || column ? bindScope({ ...schema, within: undefined }, { table }, [column]).table.name : undefined;
  const likely = sidesIn(schema).filter(
    (one) =>
      one.table === (holder(args.table) ?? one.table) &&
      one.targetTable === (holder(args.targetTable) ?? one.targetTable),
  );
  const usual = likely.find((one) => one.actual === args.actual || one.target === args.target) ?? likely[0];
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
    args.target ?? usual?.target,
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
  const [groupBy, filters] = [args.groupBy?.map(spelled), args.filters?.map(spelled)];
  return { ...args, table, actual, time, targetTable, target, groupBy, filters, view: args.view ?? "variance" };
}
