import { rememberedByText } from "@/lib/base/remembered";
import type { Message } from "@/lib/present/messages";
import type { Heard } from "@/lib/tools/asking/asking";
import type { ToolCall } from "@/lib/tools/tool";
import { type Field, isNumeric, isQuantity, isTime } from "../read/fields";
import { type Kind, type Token, token } from "../read/token";
import type { Vocabulary } from "../read/vocabulary";

/** `previous` is the call that a follow-up changes, and `result` what it gave. */
export type Setting = { today: Date; previous?: ToolCall; result?: Heard["result"] & { id: string } };
export type Context = Setting & {
  vocabulary: Vocabulary;
  notes: Message[];
  /** For words with two fair readings: the sentence is read once with each answer, and the user picks. */
  either(): boolean;
  /** By a sentence's place and cues. Most tools have no cue in it, and so hear the same. */
  hearings: Map<string, { tokens: Token[]; heard: Heard; notes: Message[] }[]>;
};

export function contextOf(vocabulary: Vocabulary, setting: Setting): Context {
  return { ...setting, vocabulary, notes: [], either: () => true, hearings: new Map() };
}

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

type Test = (word: Token) => boolean;
type Step = { test: Test; optional: boolean; barred: boolean };

// Every rule tests every word, so tags and patterns are read once.
const testOf = rememberedByText((tags): Test => {
  const tests = tags
    .replace(/^\+/, "")
    .split("|")
    .map((tag): Test => {
      const [kind = "", arg] = tag.split(/:(.*)/);
      const sort = COLUMN_SORTS[kind];
      if (sort) return (word) => word.kind === "column" && word.fields.some(sort);
      return kind === "*" ? () => true : (word) => kind === word.kind && (arg === undefined || arg === word.arg);
    });
  const test = tests.reduce((a, b) => (word) => a(word) || b(word));
  return tags[0] === "+" ? (word) => !word.gap && test(word) : test;
});

export const is = (word: Token, tags: string): boolean => testOf(tags)(word);

export const present = (word: Token): boolean => word.kind !== "absent";

/** Whether a word goes on with a list, after "and" or a comma. */
export const joins = (joint: Token, next: Token): boolean => present(joint) || next.gap === ",";

/** A token as another kind, with changes. */
export const as = (kind: Kind, word: Token, changes?: Partial<Token>): Token => ({ ...word, ...changes, kind });

const patternOf = rememberedByText((key) => {
  const tags = key.slice(key.indexOf(": ") + 2).split(" ");
  const steps = tags.map(
    (tag): Step => ({ test: testOf(tag.replace(/[!?]/, "")), optional: tag.endsWith("?"), barred: tag[0] === "!" }),
  );
  const notAfter = steps[0]?.barred ? steps.shift()?.test : undefined;
  return { steps, notAfter, required: steps.filter(({ optional, barred }) => !optional && !barred) };
});

function match(steps: Step[], tokens: Token[], at: number, place = 0): Token[] | undefined {
  const step = steps[place];
  if (!step) return [];
  const word = tokens[at];
  if (step.barred) return word && step.test(word) ? undefined : [];
  const taken = word && step.test(word) ? match(steps, tokens, at + 1, place + 1) : undefined;
  if (word && taken) return [word, ...taken];
  const skipped = step.optional ? match(steps, tokens, at, place + 1) : undefined;
  return skipped && [ABSENT, ...skipped];
}

/** Applies each rule in turn, from left to right. */
export function rewrite(tokens: Token[], rules: Rules, context: Context): Token[] {
  const clause = [...tokens];
  const has = (tags: string): boolean => clause.some(testOf(tags));
  for (const key in rules) {
    const { steps, notAfter, required } = patternOf(key);
    if (!required.every(({ test }) => clause.some(test))) continue;
    const reduce = rules[key] as Rules[string];
    for (let at = 0; at < clause.length; at++) {
      const [before, matched] = [clause[at - 1] ?? ABSENT, match(steps, clause, at)];
      if (!matched || notAfter?.(before)) continue;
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
