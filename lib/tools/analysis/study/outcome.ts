import { z } from "zod";
import { needsChoice } from "@/lib/base/errors";
import { isNumeric } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { type BoundFilter, bindFilter } from "@/lib/query/filters/bind-filter";
import type { Condition, Scalar } from "@/lib/query/filters/condition";
import { booleanOf, sameMeaning } from "@/lib/query/filters/value-words";
import type { Field } from "@/lib/query/scope/field";
import type { ComputedColumn } from "@/lib/results/result";
import { hintsOn } from "./columns";
import { figure, PERCENT } from "./present";
import { asDouble, cannotTell, type Study } from "./study";

const MOST_OFFERED = 12;

export const valueInput = z.union([z.string().max(2000), z.number(), z.boolean()]);

/** What is averaged over a group: a number, or for a rate 1 or 0. `sql` is blank where the column is. */
export type Outcome = { field: Field; sql: string; isRate: boolean; column: ComputedColumn & { label: Message } };

export function bindEquals(scope: Study["scope"], field: Field, value: Scalar): BoundFilter {
  return bindFilter(scope, { column: field.name, op: "eq", value });
}

export async function conditionOf({ context, population }: Study, { resolve }: BoundFilter): Promise<Condition> {
  return resolve(context, population.source);
}

function meanOutcome(field: Field): Outcome {
  const { name, format, origin } = field;
  const label = msg("measure-label", { fn: "avg", column: name });
  const column = { name: `avg_${name}`, type: "number" as const, format, source: origin?.column, fn: "avg", label };
  return { field, sql: asDouble(field), isRate: false, column };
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
  const { sql, wording, notes = [] } = await conditionOf(study, filter);
  const flag = `case when ${sql(field.sql)} then 1 when ${field.sql} is not null then 0 end`;
  const countsYes = isYes(study, field, filter.filter.value);
  const label = msg("measure-label", { fn: "rate", where: wording, flag: countsYes ? field.name : undefined });
  const column = { name: `rate_${field.name}`, ...PERCENT, source: field.origin?.column, fn: "rate", label };
  return { field, sql: asDouble({ sql: flag, type: "integer" }), isRate: true, column, notes };
}

/** Asks which of a column's categories is the outcome, and repeats the call with that `value`. */
export function pickValue(study: Study, field: Field, { tool, args }: { tool: string; args: object }): Error {
  const options = hintsOn(study, field)
    .values.slice(0, MOST_OFFERED)
    .map(({ value }) => ({ label: figure(value, field), calls: [{ tool, args: { ...args, value } }] }));
  const prompt = msg("stat-pick-value", { column: field.name });
  return options.length > 0 ? needsChoice({ prompt, options }) : cannotTell(prompt);
}
