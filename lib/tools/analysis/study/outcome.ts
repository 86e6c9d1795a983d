import { z } from "zod";
import { needsChoice } from "@/lib/base/errors";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { Condition, Scalar } from "@/lib/query/bind/condition";
import type { Field } from "@/lib/query/bind/field";
import { type BoundFilter, bindFilter } from "@/lib/query/bind/filter";
import { booleanOf, sameMeaning } from "@/lib/query/bind/value-words";
import type { ComputedColumn } from "@/lib/results/result";
import { choose, type Expr, notBlank } from "@/lib/tree/expr";
import { hintsOn } from "./columns";
import { figure, PERCENT } from "./present";
import { asDouble, cannotTell, type Study } from "./study";

const MOST_OFFERED = 12;

export const valueInput = z.union([z.string().max(2000), z.number(), z.boolean()]);

/** What is averaged over a group: a number, or for a rate 1 or 0. `value` is blank where the column is. */
export type Outcome = { field: Field; value: Expr; isRate: boolean; column: ComputedColumn & { label: Message } };

export function bindEquals(scope: Study["scope"], field: Field, value: Scalar): BoundFilter {
  return bindFilter(scope, { column: field.name, op: "eq", value });
}

export async function conditionOf({ context, population }: Study, { resolve }: BoundFilter): Promise<Condition> {
  return resolve(context, { whole: () => population.rowsFor([]), others: population.rows });
}

function meanOutcome(field: Field): Outcome {
  const { name, format, origin } = field;
  const label = msg("measure-label", { fn: "avg", column: name });
  const column = { name: `avg_${name}`, type: "number" as const, format, source: origin?.column, fn: "avg", label };
  return { field, value: asDouble(field), isRate: false, column };
}

/** In a column of two values, the one that is an event: the yes, or else the rarer. */
export function eventOf(study: Study, field: Field): Scalar | undefined {
  const { distinct, min, max, values } = hintsOn(study, field);
  if (field.type === "boolean") return true;
  if (isNumeric(field)) return field.type === "integer" && min === 0 && max === 1 ? 1 : undefined;
  if (field.type !== "text" || distinct > 2) return undefined;
  const labels = values.flatMap(({ value }) => (value === null ? [] : String(value)));
  return sameMeaning("yes", labels)[0] ?? labels.at(-1);
}

/** Whether a value is its column's yes. The Y of X and Y is not. */
export function isYes(study: Study, field: Field, value?: Scalar): boolean {
  const labels = hintsOn(study, field).values.flatMap((one) => (one.value === null ? [] : String(one.value)));
  return booleanOf(String(value)) === true && (field.type !== "text" || sameMeaning("yes", labels).length > 0);
}

/** There is none for a column of several categories, unless `wanted` picks one. */
export async function outcomeOf(
  study: Study,
  field: Field,
  wanted?: BoundFilter,
): Promise<(Outcome & { notes: Message[] }) | undefined> {
  const event = eventOf(study, field);
  const filter = wanted ?? (event === undefined ? undefined : bindEquals(study.scope, field, event));
  if (!filter) return isNumeric(field) ? { ...meanOutcome(field), notes: [] } : undefined;
  const { test, wording, notes = [] } = await conditionOf(study, filter);
  const flag = choose([
    [test, 1],
    [notBlank(field), 0],
  ]);
  const countsYes = isYes(study, field, filter.filter.value);
  const label = msg("measure-label", { fn: "rate", where: wording, flag: countsYes ? field.name : undefined });
  const column = { name: `rate_${field.name}`, ...PERCENT, source: field.origin?.column, fn: "rate", label };
  return { field, value: asDouble(flag), isRate: true, column, notes };
}

/** Asks which of a column's categories is the outcome, and repeats the call with that `value`. */
export function pickValue(study: Study, field: Field, { tool, args }: { tool: string; args: object }): Error {
  const options = hintsOn(study, field)
    .values.slice(0, MOST_OFFERED)
    .map(({ value }) => ({ label: figure(value, field), calls: [{ tool, args: { ...args, value } }] }));
  const prompt = msg("stat-pick-value", { column: field.name });
  return options.length > 0 ? needsChoice({ prompt, options }) : cannotTell(prompt);
}
