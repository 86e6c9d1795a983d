import { remembered } from "@/lib/base/remembered";
import { isHan } from "@/lib/language/text";
import type { Grain } from "@/lib/plan/plan";
import type { Span } from "@/lib/present/chat-view";
import type { Asking, Heard, Phrase } from "@/lib/tools/asking/asking";
import { findCues, rootsOf } from "@/lib/tools/asking/cues";
import { pick } from "./grammar/halt";
import { COUNT, countOf, defaultMeasure } from "./grammar/measure-rules";
import { as, type Context, is } from "./grammar/rewrite";
import { lastDay } from "./grammar/time-rules";
import { isQuantity, isThing, isTime } from "./read/fields";
import { type Token, textOf, token, within } from "./read/token";

const NAMES = "column|event|value|period|elsewhere|rows:|whole:table";

const atomsIn = remembered((sentence: Token[]) => rootsOf(textOf(sentence)));

/** Where a tool's own words stand in a sentence. One that is only part of a longer word, or name in this table, is none. */
export function cuesIn(sentence: Token[], asking: Asking): Token[] {
  const wholes = sentence.filter((word) => !is(word, "elsewhere:column"));
  const isFree = (cue: Span): boolean => !wholes.some((word) => within(cue, word) && !within(word, cue));
  const [found, text] = [findCues(atomsIn(sentence), asking, isFree), textOf(sentence)];
  return found.map(({ cue, start, end }) => token("cue", { arg: cue, start, end, text: text.slice(start, end) }));
}

/** A cue takes the place of the words that it covers, but leaves a name that is spelled just as it is. */
export function withCues(sentence: Token[], cues: Token[]): Token[] {
  const standing = cues.filter((cue) => !sentence.some((word) => is(word, NAMES) && within(cue, word)));
  return [
    ...sentence.filter((word) => !standing.some((cue) => within(word, cue))),
    ...standing.map((cue) => (cue.arg === "filler" ? as("filler", cue) : cue)),
  ].sort((a, b) => a.start - b.start);
}

/** Sorts a clause's phrases for a tool. Each keeps the token that it came from, so that its use can be accounted for. */
export function hear(words: Token[], cues: Token[], question: string, context: Context): Heard {
  const { today, previous, result, vocabulary } = context;
  const [schema, table] = [vocabulary.schema, vocabulary.table.name];
  const sorted = new Set<Token>();
  const each = <T>(tags: string, more: (word: Token) => T | T[]): (Phrase & T)[] =>
    words
      .filter((word) => is(word, tags) && !sorted.has(word) && sorted.add(word))
      .flatMap((word) =>
        [more(word)].flat().map((rest) => ({ text: word.text, start: word.start, word, ...(rest as T) })),
      );
  const [time] = vocabulary.times.filter(isTime);
  const named = words.find((word) => is(word, "event|time"))?.fields.find(isTime) ?? time;
  const isEach = ({ kind, by }: Token): boolean => by === "per" || by === "each" || kind === "every";
  const grouping = (word: Token) => ({ grouped: !!word.by || isEach(word), each: isEach(word) });
  return {
    ...{ schema, table, today, previous, result, question, locale: isHan(question) ? "zh" : "en" },
    occasions: vocabulary.order ? { fn: "count_distinct", column: vocabulary.order.name } : COUNT,
    withBlanks: vocabulary.fields.flatMap(({ name, column }) => (column.profile.blanks ? name : [])),
    amount: vocabulary.amounts[0] && { fn: "sum", column: vocabulary.amounts[0].name },
    time: named && { column: named.name, lastDay: lastDay(named), yearly: named.role === "year" },
    cues: cues.map((word) => ({ text: word.text, start: word.start, word, cue: word.arg })),
    tables: each("rows|whole:table|elsewhere:rows|elsewhere:whole", (word) => ({ table: word.table ?? table })),
    columns: each("column|event|elsewhere:column|elsewhere:event", (word) => {
      const field = pick(word);
      const measure = isQuantity(field) ? defaultMeasure(field) : countOf(word);
      const { name: column, key, role } = field;
      return { table: word.table ?? table, column, key, role, measure, ...grouping(word), thing: isThing(word) };
    }),
    measures: each("measure|count", ({ measures }) =>
      (measures[0] ? measures : [COUNT]).map((measure) => ({ measure })),
    ),
    periods: each("filter:time", ({ filters, grain, periods = [] }) => ({ filters, grain, periods })),
    filters: each("filter|elsewhere:value", ({ filters, values: [first], ...word }) => ({
      table: word.table ?? table,
      filters: filters[0] || !first ? filters : [{ column: first.field.name, op: "eq" as const, value: first.value }],
      form: (["flag", "list"] as const).find((form) => form === word.arg && !word.negation),
      adds: word.fields[0]?.additive,
    })),
    grains: each("grain|every", (word) => ({ grain: word.arg as Grain, ...grouping(word) })),
    numbers: each("number|having", ({ number, arg, filters: [bound] }) => ({
      value: Number(bound?.values?.[0] ?? bound?.value ?? number),
      to: bound?.values && Number(bound.values[1]),
      percent: arg === "%",
      op: bound?.op,
      aggregate: bound?.aggregate,
    })),
    rankings: each("rank|limit|top|most|many", (word) => ({
      desc: word.arg !== "asc",
      limit: is(word, "limit") ? word.number : undefined,
      measure: word.measures[0] ?? word.fields.filter(isQuantity).map(defaultMeasure)[0],
    })),
    words: each("*", ({ kind, arg }) => (kind === "cue" ? [] : { kind: arg ? `${kind}:${arg}` : kind })),
  };
}

/** The words of a clause that a proposal has not used. */
export function unusedOf(words: Token[], used: (Phrase | undefined)[]): Token[] {
  const tokens = used.flatMap((phrase) => (phrase as { word?: Token } | undefined)?.word ?? []);
  const isSame = (cue: Token, word: Token): boolean =>
    is(word, "cue") ? cue.start === word.start : is(word, NAMES) && within(cue, word) && !word.by;
  return words.filter((word) => !tokens.some((one) => one === word || (is(one, "cue") && isSame(one, word))));
}
