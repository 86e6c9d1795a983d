import type { Cell } from "@/lib/engines/engine";
import type { Step } from "@/lib/plan/periods";
import type { COMPARISONS, Filter } from "@/lib/plan/plan";
import { type CellStyle, styleOf } from "@/lib/present/format";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import type { Field } from "../scope/field";

export type Comparison = (typeof COMPARISONS)[number];
export type Scalar = Exclude<Cell, null>;

/** A filter with its values resolved. */
export type Condition = {
  /** The test on `subject`, which is the filter's column unless a comparison over time has moved it. */
  sql(subject: string): string;
  wording: Message;
  notes?: Message[];
  /** For a period: how far back the one before it lies. */
  step?: Step;
  /** For dates: the first moment that passes, and the first after it that no longer does. */
  span?: { start?: number; end?: number };
  /** The stored spellings of the values that it names. */
  spellings?: string[];
};

/** `others` gives the FROM and WHERE of the rows that pass the other filters. */
export type Resolve = (context: RunContext, others: () => string) => Condition | Promise<Condition>;

const SIGNS = { eq: "=", ne: "is distinct from", gt: ">", gte: ">=", lt: "<", lte: "<=" };

export function isComparison(op: Filter["op"]): op is Comparison {
  return op in SIGNS;
}

/** "Not X" keeps blanks. */
export function compareSql(left: string, op: Comparison, right: string): string {
  return `${left} ${SIGNS[op]} ${right}`;
}

export function isNegative(op: Filter["op"]): boolean {
  return op === "ne" || op === "not_in" || op === "not_contains";
}

export function onlyNarrows({ key, narrows }: Filter): boolean {
  return key !== undefined || narrows === true;
}

export function anyOf(tests: string[]): string {
  return tests.length > 1 ? `(${tests.join(" or ")})` : (tests[0] ?? "false");
}

export function inSql(subject: string, literals: string[]): string {
  if (literals.length === 0) return "false";
  return literals.length === 1 ? `${subject} = ${literals[0]}` : `${subject} in (${literals.join(", ")})`;
}

/** `test`, or for a negative op its opposite, which keeps blanks. */
export function signed(op: Filter["op"], subject: string, test: string): string {
  return isNegative(op) ? `(${subject} is null or not (${test}))` : test;
}

export function valuesWording(field: Field, op: Filter["op"], cells: Cell[], style: CellStyle = field): Message {
  const values = cells.slice(0, 5).map((cell) => msg("filter-value", { cell, style: styleOf(style) }));
  return msg("filter-wording", { column: field.name, op, values, more: cells.length - values.length });
}
