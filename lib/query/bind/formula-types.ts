import { badInput } from "@/lib/base/errors";
import { FUNCTIONS, type FunctionName, type Takes } from "@/lib/plan/functions";
import { parsePeriod } from "@/lib/plan/periods";
import { isNumeric, isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { FormulaProblem } from "@/lib/present/messages/query/formulas";
import { asNumber, asText, call, type Expr, exactly, literal } from "@/lib/tree/expr";
import { booleanOf } from "./value-words";

// What each function of a formula accepts, and the conversions that have only one reading.

/** Throws the error that names a problem and its place in the formula. */
export type Refuse = (problem: FormulaProblem) => never;
export type Kind = "number" | "text" | "time" | "boolean";

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d)(:[0-5]\d(?:\.\d{1,6})?)?)?$/;

export function refusal(formula: string, at: number): Refuse {
  return (problem) => {
    const detail: Message = msg("formula-problem", { formula, near: formula.slice(at, at + 24), problem });
    throw badInput(detail);
  };
}

function kindOf(value: Expr): Kind {
  return isNumeric(value) ? "number" : isTemporal(value) ? "time" : (value.type as Kind);
}

function isNull(value: Expr): boolean {
  return value.kind === "literal" && value.value === null;
}

function readLiteral(text: string, kind: Kind): Expr | undefined {
  if (kind === "number") return /^-?\d+(\.\d+)?$/.test(text) ? literal(Number(text)) : undefined;
  if (kind === "boolean") return booleanOf(text) === undefined ? undefined : literal(booleanOf(text) === true);
  const [, day = "", minute, second = ":00"] = TIME.exec(text) ?? [];
  if (!parsePeriod(day)) return undefined;
  return minute ? literal(`${day}T${minute}${second}`, "datetime") : literal(day, "date");
}

export function asKind(value: Expr, kind: Kind, use: string, refuse: Refuse): Expr {
  if (kindOf(value) === kind) return value;
  if (isNull(value))
    return literal(null, ({ number: "integer", time: "date", text: "text", boolean: "boolean" } as const)[kind]);
  if (kind === "number" && value.type === "boolean") return asNumber(value);
  const written = value.kind === "literal" && kind !== "text" && (value.type === "text" || kind === "boolean");
  const read = written ? readLiteral(String(value.value), kind) : undefined;
  const name = "name" in value ? String(value.name) : undefined;
  return read ?? refuse({ code: "type", use, wanted: kind, found: kindOf(value), name });
}

/** The values as one kind: that of the first which is no literal. */
export function alike(values: Expr[], use: string, refuse: Refuse): Expr[] {
  const [leader] = [...values.filter(({ kind }) => kind !== "literal"), ...values.filter((value) => !isNull(value))];
  return leader ? values.map((value) => asKind(value, kindOf(leader), use, refuse)) : values;
}

function converted(value: Expr, takes: Takes | undefined, use: string, refuse: Refuse): Expr {
  if (takes === "text") return asText(value);
  if (takes === "real" || takes === "number") return asKind(value, "number", use, refuse);
  return takes === "time" || takes === "boolean" ? asKind(value, takes, use, refuse) : value;
}

/** A call whose arguments are checked against the function's row. `use` is what the formula calls it. */
export function checkedCall(fn: FunctionName, given: Expr[], use: string, refuse: Refuse): Expr {
  const { takes, least = takes.length, most = takes.length, gives, role } = FUNCTIONS[fn];
  if (given.length < least || given.length > most) refuse({ code: "arguments", use, least, most });
  const kinds = given.map((_, at) => takes[at] ?? takes.at(-1));
  const shared = given.filter((_, at) => kinds[at] === "like" || kinds[at] === "ordered");
  const matched = alike(shared, use, refuse);
  const args = given.map((value, at) => {
    const arg = matched[shared.indexOf(value)] ?? converted(value, kinds[at], use, refuse);
    if (role && kinds[at] === "ordered") return asNumber(arg);
    if ((fn === "hour" || fn === "minute") && arg.type === "date") return call("to_datetime", arg);
    return gives === "boolean" ? exactly(arg) : arg;
  });
  return call(fn, ...args);
}

const TYPE_NAMES = {
  integer: /^(int\d?|integer|(big|small|huge)int)$/,
  number: /^(double|float\d?|real|decimal|numeric)$/,
  text: /^(varchar|text|string|char)$/,
  date: /^date$/,
  datetime: /^(timestamp|datetime)$/,
};

/** Text that can't be read as the type gives a blank, so that no error quotes it. */
export function castTo(value: Expr, name: string, refuse: Refuse): Expr {
  const [type] = Object.entries(TYPE_NAMES).find(([, names]) => names.test(name)) ?? refuse({ code: "cast", name });
  if (type === "text") return asText(value);
  const reads = value.type === "text" && value.kind !== "literal";
  if (type === "date" || type === "datetime") {
    const time = reads ? call("read_datetime", value) : asKind(value, "time", "cast", refuse);
    return time.type === type ? time : call(type === "date" ? "to_date" : "to_datetime", time);
  }
  const number = reads ? call("read_number", value) : asKind(value, "number", "cast", refuse);
  if (type === "number") return { ...call("to_double", number), format: number.format };
  return number.type === "integer" ? number : call("to_integer", call("round", number));
}
