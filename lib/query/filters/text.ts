import { unique } from "@/lib/base/lists";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { quoteText } from "@/lib/engines/sql-text";
import type { Filter } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { exactProfileOf, type Field } from "../scope/field";
import { fold } from "../scope/text-match";
import { anyOf, type Condition, inSql, signed, valuesWording } from "./condition";
import { looselyInSql, matchValues, valuesAreKnown } from "./values";

/** Equality with values that are checked against the column's own. */
export async function categoryCondition(
  field: Field,
  origin: ColumnRef,
  op: Filter["op"],
  typed: string[],
  context: RunContext,
): Promise<Condition> {
  const matches = await matchValues(context, origin, typed);
  const stored = unique(matches.flat());
  const spellings = matches.map((found, at) => String(found.find((value) => value === typed[at]) ?? found[0]));
  const test = (subject: string): string =>
    valuesAreKnown(context, origin) ? inSql(subject, stored.map(quoteText)) : looselyInSql(subject, stored);
  return {
    sql: (subject) => signed(op, subject, test(subject)),
    wording: valuesWording(field, op, unique(spellings)),
    spellings,
    notes: matches.flatMap((found, at) => {
      const word = String(typed[at]);
      const plain = found.length === 1 && fold(String(found[0])) === fold(word);
      return plain ? [] : msg("value-read-as", { typed: word, column: field.name, values: found.slice(0, 5) });
    }),
  };
}

/** `contains`, `not_contains`, `starts_with` and `ends_with`, ignoring case. */
export function patternCondition(field: Field, op: Filter["op"], parts: string[], { dataset }: RunContext): Condition {
  const profile = exactProfileOf(dataset, field);
  const held = (part: string): boolean =>
    !profile?.complete || profile.values.some(({ value }) => String(value).toLowerCase().includes(part.toLowerCase()));
  const like = (subject: string, part: string): string => {
    const text = field.type === "text" ? subject : `cast(${subject} as varchar)`;
    const escaped = part.replace(/[%_!]/g, "!$&");
    const pattern = `${op === "starts_with" ? "" : "%"}${escaped}${op === "ends_with" ? "" : "%"}`;
    // Naming an escape costs speed, but PostgreSQL takes a backslash for one otherwise.
    return `lower(${text}) like lower(${quoteText(pattern)})${/[%_!\\]/.test(part) ? " escape '!'" : ""}`;
  };
  return {
    sql: (subject) => signed(op, subject, anyOf(parts.map((part) => like(subject, part)))),
    wording: valuesWording(field, op, parts, { type: "text" }),
    notes: parts.filter((part) => !held(part)).map((part) => msg("no-value-contains", { part, column: field.name })),
  };
}
