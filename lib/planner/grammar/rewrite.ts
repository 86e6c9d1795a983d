import type { Message } from "@/lib/present/messages";
import { type Field, isNumeric, isTime } from "../read/fields";
import { type Kind, type Token, token } from "../read/token";
import type { Vocabulary } from "../read/vocabulary";

export type Context = { vocabulary: Vocabulary; today: Date; notes: Message[] };
/** A match's place: the tokens on either side of it, and the whole clause. */
export type Place = Context & { before: Token; after: Token; clause: Token[]; has(tags: string): boolean };

/**
 * A pattern is a row of tags, as in "not? cmp number|period". A tag is a kind of token, perhaps with its `arg`, or a
 * sort of column. The function gets one token per tag, and gives those that replace them, or nothing to leave them.
 */
export type Rules = Record<string, (place: Place, ...tokens: Token[]) => Token | Token[] | undefined | false>;

export const ABSENT = token("absent");

export const isQuantity = ({ role }: Field): boolean => role === "quantity" || role === "metric";
const COLUMN_SORTS = new Map<string, (field: Field) => boolean>([
  ["numeric", isNumeric],
  ["quantity", isQuantity],
  ["time", isTime],
  ["flag", (field) => field.flag !== undefined],
  ["category", (field) => field.role === "category"],
  ["key", (field) => field.role === "key"],
]);

export function is(word: Token, tags: string): boolean {
  return tags.split("|").some((tag) => {
    const sort = COLUMN_SORTS.get(tag);
    if (sort) return word.kind === "column" && word.fields.some(sort);
    return tag === "*" || tag === word.kind || tag === `${word.kind}:${word.arg}`;
  });
}

export const present = (word: Token): boolean => word.kind !== "absent";

/** A token as another kind, with changes. */
export function as(kind: Kind, word: Token, changes: Partial<Token> = {}): Token {
  return { ...word, ...changes, kind };
}

function match(tags: string[], tokens: Token[], at: number): Token[] | undefined {
  const [tag, ...rest] = tags;
  if (tag === undefined) return [];
  const word = tokens[at];
  const taken = word && is(word, tag.replace("?", "")) ? match(rest, tokens, at + 1) : undefined;
  if (word && taken) return [word, ...taken];
  const skipped = tag.endsWith("?") ? match(rest, tokens, at) : undefined;
  return skipped && [ABSENT, ...skipped];
}

/** Applies each rule in turn, from left to right. */
export function rewrite(tokens: Token[], rules: Rules, context: Context): Token[] {
  const clause = [...tokens];
  const has = (tags: string): boolean => clause.some((word) => is(word, tags));
  for (const [pattern, reduce] of Object.entries(rules)) {
    const tags = pattern.split(" ");
    for (let at = 0; at < clause.length; at++) {
      const matched = match(tags, clause, at);
      const used = matched?.filter(present) ?? [];
      if (!matched) continue;
      const place = {
        ...context,
        clause,
        has,
        before: clause[at - 1] ?? ABSENT,
        after: clause[at + used.length] ?? ABSENT,
      };
      const reduced = reduce(place, ...matched);
      if (!reduced) continue;
      const replacement = [reduced].flat().filter(present);
      const [head, first] = [replacement[0], used[0]];
      if (head && first) replacement[0] = { ...head, gap: first.gap };
      clause.splice(at, used.length, ...replacement);
      // What has shrunk may match again, as a list does for each of its items.
      if (replacement.length < used.length) at--;
    }
  }
  return clause;
}
