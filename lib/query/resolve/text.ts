import { isAppError } from "@/lib/base/errors";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { isNegative, type Op } from "@/lib/plan/operators";
import { type Message, msg } from "@/lib/present/messages";
import { among, anyOf, asText, call, columnsIn, type Expr, keyOf, literal, nodesOf } from "@/lib/tree/expr";
import { hasItem } from "@/lib/tree/items";
import { type Condition, signed, valuesWording } from "../bind/condition";
import { exactProfileOf, type Field } from "../bind/field";
import type { RunContext } from "../context";
import { looselyAmong, type ReadValues, readValues, valuesAreKnown } from "./values";

function isAmong(text: Expr, stored: string[], context: RunContext): Expr {
  return valuesAreKnown(context)
    ? among(
        text,
        stored.map((value) => literal(value)),
      )
    : looselyAmong(text, stored);
}

/** Equality with values that are checked against the column's own. */
export async function categoryCondition(
  field: Field,
  origin: ColumnRef,
  op: Op,
  typed: string[],
  context: RunContext,
): Promise<Condition> {
  const { stored, spellings, notes } = await readValues(context, origin, typed);
  const test = isAmong(field, stored, context);
  return { test: signed(op, field, test), wording: valuesWording(field, op, spellings), spellings, notes };
}

/** Whether a list holds any of the items that were read. */
export function itemCondition(field: Field, separator: string, op: Op, read: ReadValues): Condition {
  const { stored, spellings, notes } = read;
  const wording = valuesWording(field, isNegative(op) ? "not_contains" : "contains", spellings);
  return { test: signed(op, field, hasItem(field, separator, stored)), wording, spellings, notes };
}

/** `contains`, `not_contains`, `starts_with` and `ends_with`, ignoring case. */
export function patternCondition(field: Field, op: Op, parts: string[], { dataset }: RunContext): Condition {
  const profile = exactProfileOf(dataset, field);
  const held = (part: string): boolean =>
    !profile?.complete || profile.values.some(({ value }) => String(value).toLowerCase().includes(part.toLowerCase()));
  const like = (part: string): Expr => {
    const escaped = part.replace(/[%_!]/g, "!$&");
    const pattern = `${op === "starts_with" ? "" : "%"}${escaped}${op === "ends_with" ? "" : "%"}`;
    // Naming an escape costs speed.
    return call(
      escaped === part ? "like" : "like_escaped",
      call("lower", asText(field)),
      call("lower", literal(pattern)),
    );
  };
  return {
    test: signed(op, field, anyOf(parts.map(like))),
    wording: valuesWording(field, op, parts, { type: "text" }),
    notes: parts.filter((part) => !held(part)).map((part) => msg("no-value-contains", { part, column: field.name })),
  };
}

/** Looks up the values that formulas compare a stored column with, so that their queries spell them as it does. */
export async function spellFormulas(formulas: Expr[], context: RunContext): Promise<Message[]> {
  const notes: Message[] = [];
  for (const node of nodesOf(...formulas, ...columnsIn(...formulas).flatMap(({ window }) => window ?? []))) {
    const [subject, ...values] = node.kind === "call" ? node.args : [];
    const typed = values.flatMap((value) => (value.kind === "literal" && value.typed ? String(value.value) : []));
    if (node.kind !== "call" || subject?.kind !== "column" || !subject.origin || typed.length === 0) continue;
    const read = await readValues(context, subject.origin, typed).catch((error) =>
      context.lenient && isAppError(error) && error.status === 422 ? undefined : Promise.reject(error),
    );
    if (!read) continue;
    const test = isAmong(subject, read.stored, context);
    context.trace.spelled.set(keyOf(node), node.fn === "ne" ? call("not", test) : test);
    notes.push(...read.notes);
  }
  return notes;
}
