import { badInput } from "@/lib/base/errors";
import type { Cell } from "@/lib/engines/engine";
import { type Comparison, isComparison, isNegative, type Op } from "@/lib/plan/operators";
import type { Step } from "@/lib/plan/periods";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric } from "@/lib/present/column-kind";
import { type CellStyle, styleOf } from "@/lib/present/format";
import { type Message, msg } from "@/lib/present/messages";
import { among, anyOf, call, type Expr, isBlank, literal } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import type { RunContext } from "../context";
import { booleanOf } from "./value-words";

export type Scalar = Exclude<Cell, null>;
/** What a filter or a threshold tests. */
export type Subject = Expr & { name: string };

/** A filter with its values resolved. */
export type Condition = {
  test: Expr;
  wording: Message;
  notes?: Message[];
  /** For a period: how far back the one before it lies. */
  step?: Step;
  fiscalStart?: number;
  /** For dates: the first moment that passes, and the first after it that no longer does. */
  span?: { start?: number; end?: number };
  /** The stored spellings of the values that it names. */
  spellings?: string[];
};

/** The rows that a filter is put to: before any filter, and after the others. */
export type FilterRows = { whole(): Rel; others(): Rel };
export type Resolve = (context: RunContext, rows: FilterRows) => Condition | Promise<Condition>;

const NUMBER = /^[-+]?(\d{1,3}(,\d{3})+|\d*)(\.\d+)?(e[-+]?\d+)?$/i;

/** "Not X" keeps blanks. */
export function compare(left: Expr, op: Comparison, right: Expr): Expr {
  return call(op === "ne" ? "differs" : op, left, right);
}

export function onlyNarrows({ key, among, narrows }: Filter): boolean {
  return key !== undefined || among !== undefined || narrows === true;
}

/** `test`, or for a negative op its opposite, which keeps blanks. */
export function signed(op: Op, subject: Expr, test: Expr): Expr {
  return isNegative(op) ? anyOf([isBlank(subject), call("not", test)]) : test;
}

export function valuesWording(subject: Subject, op: Op, cells: Cell[], style: CellStyle = subject): Message {
  const values = cells.slice(0, 5).map((cell) => msg("filter-value", { cell, style: styleOf(style) }));
  return msg("filter-wording", { column: subject.name, op, values, more: cells.length - values.length });
}

function numberOf(value: Scalar, { type, format }: Subject): Scalar | undefined {
  if (typeof value !== "string") return typeof value === "number" ? value : undefined;
  const text = value
    .normalize("NFKC")
    .replace(format?.style === "currency" ? format.symbol : "", "")
    .trim();
  const [, hours, minutes, seconds = 0] =
    (format?.style === "duration" && /^(\d+):(\d\d)(?::(\d\d))?$/.exec(text)) || [];
  if (hours) return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  const digits = text.replace(/%$/, "");
  const number = Number(digits.replaceAll(",", ""));
  if (!/\d/.test(digits) || !NUMBER.test(digits) || !Number.isFinite(number)) return undefined;
  if (digits !== text) return format?.style === "percent" ? Number((number / 100).toPrecision(15)) : undefined;
  // A long identifier would lose its last digits as a double.
  return type === "integer" && /^-?\d{16,38}$/.test(text) ? text : number;
}

/** A value as a cell of the subject's type. */
export function cellOf(value: Scalar, subject: Subject): Scalar {
  let cell: Scalar | undefined = String(value);
  if (subject.type === "boolean") cell = booleanOf(String(value));
  else if (isNumeric(subject)) cell = numberOf(value, subject);
  if (cell !== undefined) return cell;
  throw badInput(msg("value-of-wrong-type", { value: String(value), column: subject.name, type: subject.type }));
}

/** Compares with values that need no look at the data. */
export function plainCondition(subject: Subject, op: Op, values: Scalar[], style?: CellStyle): Condition {
  const cells = values.map((value) => cellOf(value, subject));
  if (op === "between" && isNumeric(subject)) cells.sort((a, b) => Number(a) - Number(b));
  const literals = cells.map((cell) => literal(cell, subject.type));
  const wording = valuesWording(subject, op, cells, style);
  if (op === "between") return { wording, test: call("between", subject, ...literals) };
  if (isComparison(op) && literals[0]) return { wording, test: compare(subject, op, literals[0]) };
  return { wording, test: signed(op, subject, among(subject, literals)) };
}
