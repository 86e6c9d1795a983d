import { isHan, oneEditApart, wordsOf } from "@/lib/language/text";
import { msg } from "@/lib/present/messages";
import { ask, optionFor, refuse } from "./grammar/halt";
import { type Token, textOf } from "./read/token";
import type { Vocabulary } from "./read/vocabulary";

const MOST_OFFERED = 6;
const SEGMENTER = new Intl.Segmenter("zh", { granularity: "word" });

/** The unknown words, with neighbouring Chinese characters joined. 天气 is unknown as a whole, though 天 is known. */
function unknownWords(tokens: Token[]): Token[] {
  const unknown = tokens.filter(({ kind }) => kind === "unknown");
  const segments = SEGMENTER.segment(textOf(tokens));
  const spoilt = unknown.map(({ start }) => segments.containing(start)?.index);
  const isPart = ({ text, start, kind }: Token): boolean =>
    isHan(text) && !/^(by|not|which|count)$/.test(kind) && spoilt.includes(segments.containing(start)?.index);
  const words: Token[] = [];
  for (const word of tokens.filter((token) => unknown.includes(token) || isPart(token))) {
    const last = words.at(-1);
    if (last?.end === word.start) words[words.length - 1] = { ...last, end: word.end, text: last.text + word.text };
    else words.push(word);
  }
  return words;
}

/** Whether a word is a slip away from a stored value, or begins as one of its words does. */
function isNear(word: string, value: string): boolean {
  const [typed, stored] = [word.toLowerCase(), value.toLowerCase()];
  if (isHan(typed)) return typed.length > 1 && (stored.includes(typed) || oneEditApart(typed, stored));
  const slip = typed.length > 3 && typed[0] === stored[0] && oneEditApart(typed, stored);
  return slip || (typed.length > 2 && wordsOf(value).some((one) => one.slice(0, 6) === wordsOf(word)[0]?.slice(0, 6)));
}

/** Ends the reading if any word is unknown. A near value is offered, never taken: 华东 and 华南 are one edit apart. */
export function rejectUnknown(tokens: Token[], { fields }: Vocabulary): undefined {
  const unknown = unknownWords(tokens);
  const [first, other] = [unknown[0], tokens.find(({ kind }) => kind === "elsewhere")];
  if (!first && other) refuse(msg("planner-other-table", { word: other.text, table: other.table ?? "" }), [other]);
  if (!first) return undefined;
  const word = first.text;
  const options = (unknown.length === 1 ? fields : []).flatMap((field) => {
    const near = field.column.profile.values.filter(({ value }) => typeof value === "string" && isNear(word, value));
    return near.map(({ value }) => optionFor(word, field, String(value)));
  });
  if (options.length > 0 && options.length <= MOST_OFFERED)
    ask(first, { prompt: msg("planner-near-value", { word }), options });
  refuse(msg("planner-unknown", { words: unknown.map(({ text }) => text) }), unknown, unknown);
}
