import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Message } from "@/lib/present/messages";
import type { Asking, Heard } from "@/lib/tools/asking/asking";
import type { ToolCall } from "@/lib/tools/tool";
import { type Field, isNumeric, isQuantity, isTime } from "../read/fields";
import { type Kind, type Token, token } from "../read/token";
import type { Vocabulary } from "../read/vocabulary";

export type Context = {
  schema: DatasetSchema;
  askings: Asking[];
  vocabulary: Vocabulary;
  today: Date;
  /** The call that a follow-up changes, and its result. */
  previous?: ToolCall;
  result?: Heard["result"] & { id: string };
  notes: Message[];
  /** For words with two fair readings: the sentence is read once with each answer, and the user picks. */
  either(): boolean;
};
/** A match's place: the tokens on either side of it, and the whole clause. */
export type Place = Context & { before: Token; after: Token; clause: Token[]; has(tags: string): boolean };

/**
 * A key is "name: pattern", and `examples.txt` has a question for each name.
 * A pattern is a row of tags, as in "not? cmp number|period". A tag is a kind of token, perhaps with its `arg`, or a
 * sort of column. `+` allows no filler before it, and `!` at either end says what may not stand beside the match.
 * The function gets one token per tag, and gives those that replace them, or nothing to leave them. In its place, a
 * number keeps only the token of that index.
 */
export type Rules = Record<string, Reduce | number>;
type Reduce = (place: Place, ...tokens: Token[]) => Token | Token[] | undefined | false;

export const ABSENT = token("absent");

/** Words that ask for a chart, or pair columns as a chart would. */
export const CHARTED = "chart|plot|vs|relation|color|facet|style|trend|split|distribution|change";

const COLUMN_SORTS: Record<string, (field: Field) => boolean> = {
  numeric: isNumeric,
  quantity: isQuantity,
  time: isTime,
  flag: (field) => field.flag !== undefined,
  category: (field) => field.role === "category",
  key: (field) => field.role === "key",
};

// Every rule tests every word, so a list of tags is split once.
const tagLists = new Map<string, string[][]>();

export function is(word: Token, tags: string): boolean {
  if (tags[0] === "+") return !word.gap && is(word, tags.slice(1));
  const list = tagLists.get(tags) ?? tags.split("|").map((tag) => tag.split(/:(.*)/));
  if (!tagLists.has(tags)) tagLists.set(tags, list);
  return list.some(([kind = "", arg]) => {
    const sort = COLUMN_SORTS[kind];
    if (sort) return word.kind === "column" && word.fields.some(sort);
    return kind === "*" || (kind === word.kind && (arg === undefined || arg === word.arg));
  });
}

export const present = (word: Token): boolean => word.kind !== "absent";

/** A token as another kind, with changes. */
export const as = (kind: Kind, word: Token, changes?: Partial<Token>): Token => ({ ...word, ...changes, kind });

function match(tags: string[], tokens: Token[], at: number, place = 0): Token[] | undefined {
  const [tag, word] = [tags[place], tokens[at]];
  if (tag === undefined) return [];
  if (tag[0] === "!") return word && is(word, tag.slice(1)) ? undefined : [];
  const taken = word && is(word, tag.replace("?", "")) ? match(tags, tokens, at + 1, place + 1) : undefined;
  if (word && taken) return [word, ...taken];
  const skipped = tag.endsWith("?") ? match(tags, tokens, at, place + 1) : undefined;
  return skipped && [ABSENT, ...skipped];
}

/** Applies each rule in turn, from left to right. */
export function rewrite(tokens: Token[], rules: Rules, context: Context): Token[] {
  const clause = [...tokens];
  const has = (tags: string): boolean => clause.some((word) => is(word, tags));
  for (const [key, reduce] of Object.entries(rules)) {
    const pattern = key.slice(key.indexOf(": ") + 2);
    const tags = pattern.split(" ");
    const notAfter = pattern[0] === "!" ? tags.shift()?.slice(1) : undefined;
    for (let at = 0; at < clause.length; at++) {
      const [before, matched] = [clause[at - 1] ?? ABSENT, match(tags, clause, at)];
      if (!matched || (notAfter && is(before, notAfter))) continue;
      const used = matched.filter(present).length;
      const place = { ...context, clause, has, before, after: clause[at + used] ?? ABSENT };
      const reduced = typeof reduce === "number" ? matched[reduce] : reduce(place, ...matched);
      if (!reduced) continue;
      const replacement = [reduced].flat().filter(present);
      if (replacement[0]) replacement[0] = { ...replacement[0], gap: clause[at]?.gap ?? "" };
      clause.splice(at, used, ...replacement);
      // What has shrunk may match again, as a list does for each of its items.
      if (replacement.length < used) at--;
    }
  }
  return clause;
}
