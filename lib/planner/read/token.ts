import type { Period } from "@/lib/language/periods";
import type { Filter, Grain, Measure } from "@/lib/plan/plan";
import type { Span } from "@/lib/present/chat-view";
import type { Message } from "@/lib/present/messages";
import type { GRAMMAR_WORDS } from "../words/grammar";
import type { Field } from "./fields";
import type { StoredValue } from "./vocabulary";

type KindOf<Key> = Key extends `${infer Kind}:${string}` ? Kind : Key;
type Word = KindOf<keyof typeof GRAMMAR_WORDS>;
/** An `event` is a verb from the name of a date column ("hired"). `text` is a quoted word that is no stored value. */
type Data = "column" | "event" | "value" | "number" | "period" | "text";
/** A `cue` is one of a tool's own words. What is `elsewhere` names something in another table. */
type Other = "cue" | "elsewhere" | "filler" | "unknown" | "absent";
type Phrase = "filter" | "measure" | "rank" | "having" | "limit" | "that";
export type Kind = Word | Data | Phrase | Other;

/** A word or, once rules have joined words, a phrase. Its kind says which of the optional fields it has. */
export type Token = Span & {
  kind: Kind;
  /** What a word says within its kind, as "avg" does for `fn`. */
  arg: string;
  text: string;
  /** The filler that stood before it. */
  gap: string;
  /** The columns that it could name. */
  fields: Field[];
  /** The stored values that it could name. */
  values: StoredValue[];
  filters: Filter[];
  measures: Measure[];
  number?: number;
  period?: Period;
  /** The periods that follow it in a list, but for the last. */
  listed?: Token[];
  /** The periods of a filter on time, as a plan writes them. */
  periods?: string[];
  grain?: Grain;
  table?: string;
  /** The word that made a column a group: "by", "each", "per", "color" or "facet". */
  by?: string;
  /** What the word implies, such as "age" or "date". A user's pick among its columns is kept under this word. */
  concept?: string;
  /** A negated filter `lacks` something ("has no married staff") or only `differs` ("is not in IT"). */
  negation?: "lacks" | "differs";
  /** The word that made a ranking. */
  ranking?: Kind;
  /** The column was not named, but implied by another word, as age is by "oldest". */
  implied?: boolean;
  /** The column was named by the thing that it identifies, as Order ID is by "orders". */
  thing?: boolean;
  note?: Message;
};

export const within = (inner: Span, outer: Span): boolean => inner.start >= outer.start && inner.end <= outer.end;

export const textOf = (words: Token[]): string => words.reduce((all, { start, text }) => all.padEnd(start) + text, "");

export function token(kind: Kind, rest: Partial<Token> = {}): Token {
  const empty = { start: 0, end: 0, arg: "", text: "", gap: "", fields: [], values: [], filters: [], measures: [] };
  return { ...empty, ...rest, kind };
}
