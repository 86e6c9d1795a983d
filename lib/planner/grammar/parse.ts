import { Clause } from "../build/clause";
import { type Token, textOf } from "../read/token";
import { averagedPer } from "./average-per";
import { FILTER_RULES } from "./filter-rules";
import { MEASURE_RULES } from "./measure-rules";
import { NAME_RULES } from "./name-rules";
import { as, type Context, is, type Rules, rewrite } from "./rewrite";
import { TIME_RULES } from "./time-rules";
import { VALUE_RULES } from "./value-rules";

const OPENER = /^(what|which|who|how|show|list)\b/i;

const holds = (words: Token[], tags: string): boolean => words.some((word) => is(word, tags));

function asks(words: Token[]): boolean {
  const onlyHowMany = words.every((word) => is(word, "filler|stop|count:many|respectively"));
  return !onlyHowMany && holds(words, "fn|count|most|many|common|top|correlation|which|value|whether");
}

/** Splits a question into its sentences. One that asks nothing by itself ("Colour by region.") stays with the last. */
export function sentencesOf(tokens: Token[]): Token[][] {
  const pieces: Token[][] = [[]];
  for (const [i, word] of tokens.entries()) {
    if (/^and$/i.test(tokens[i - 1]?.text ?? "") && OPENER.test(word.text)) pieces.push([]);
    pieces.at(-1)?.push(word);
    if (is(word, "stop")) pieces.push([]);
  }
  const sentences: Token[][] = [];
  for (const piece of pieces) {
    const last = sentences.at(-1);
    const listsTheCounted = last && holds(last, "count:many") && holds(piece, "they");
    if (!last || listsTheCounted || (asks(last) && asks(piece))) sentences.push(piece);
    else last.push(...piece);
  }
  return sentences;
}

/** Filler is kept as the `gap` of the word after it. */
function withoutFiller(tokens: Token[]): Token[] {
  const gap: string[] = [];
  return tokens.flatMap((word) => {
    if (!is(word, "filler|stop")) return { ...word, gap: gap.splice(0).join(" ") };
    gap.push(word.text.toLowerCase());
    return [];
  });
}

/** Joins a sentence's words into phrases: names, then periods, then filters, and last measures. */
export function parse(sentence: Token[], context: Context): Clause {
  const apply = (words: Token[], rules: Rules): Token[] => rewrite(words, rules, context);
  const isFilter = (word: Token): boolean => is(word, "filter|only|both");
  // "Only" and "both" stand anywhere, so rules see them in the clause but never between the words that they join.
  const limiting = sentence.filter((word) => is(word, "only|both"));
  const words = [...withoutFiller(sentence.filter((word) => !limiting.includes(word))), ...limiting];
  const filtered = [NAME_RULES, TIME_RULES, VALUE_RULES, FILTER_RULES].reduce(apply, words);
  const rest = filtered.filter((word) => !isFilter(word));
  // A correlation that is to be drawn, or split by a category, is a scatter plot.
  const drawn = (word: Token): Token =>
    is(word, "correlation") && holds(rest, "plot|category|color|facet") ? as("relation", word) : word;
  const phrases = [...filtered.filter(isFilter), ...averagedPer(apply(rest, MEASURE_RULES).map(drawn), context)];
  phrases.sort((a, b) => a.start - b.start);
  return new Clause(phrases, context, textOf(sentence).trim());
}
