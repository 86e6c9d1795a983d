import { describePlan } from "@/lib/plan/describe";
import type { Plan } from "@/lib/plan/plan";
import type { ChoiceOption } from "@/lib/present/choice";
import type { Message } from "@/lib/present/messages";
import type { Asking } from "@/lib/tools/asking/asking";
import { MOST_OPTIONS, toldApart } from "@/lib/tools/asking/planned";
import { findTool } from "@/lib/tools/registry";
import type { ToolCall } from "@/lib/tools/tool";
import { plainCall } from "./build/call";
import { CONNECTIVE, compact } from "./build/clause";
import { throughForks } from "./forks";
import { attempt } from "./grammar/halt";
import { parse } from "./grammar/parse";
import { as, type Context, is } from "./grammar/rewrite";
import { cuesIn, hear, unusedOf, withCues } from "./hear";
import { type Token, textOf, within } from "./read/token";

/** A call that the user may have meant, and the words that it leaves out. */
export type Candidate = Pick<ChoiceOption, "label" | "first"> & {
  call: ToolCall;
  unused: Token[];
  notes: Message[];
  guessed?: boolean;
  /** A word of the question asked for its tool. */
  triggered?: boolean;
};

const MOST_TRIES = 24;

/** Reads a sentence in every way that it allows: each meaning of an ambiguous word, and without words that don't fit. */
function everyWay<T>(sentence: Token[], context: Context, read: (words: Token[], context: Context) => T[]): T[] {
  const { vocabulary } = context;
  const times = vocabulary.times[1] ? vocabulary.times.slice(0, 3).map((time) => [time]) : [vocabulary.times];
  const waiting = times.map((one) => ({ words: sentence, vocabulary: { ...vocabulary, times: one } }));
  const found: T[] = [];
  for (const [tries, { words, vocabulary }] of waiting.entries()) {
    if (tries === MOST_TRIES) break;
    const outcome = attempt(() => read(words, { ...context, vocabulary, notes: [], either: () => true }));
    if (Array.isArray(outcome)) found.push(...outcome);
    const about = Array.isArray(outcome) ? [] : outcome.about;
    const faulty = words.filter((word) => !is(word, "unknown") && about.some((span) => within(word, span)));
    const [word] = faulty;
    if (!word) continue;
    const meanings: Partial<Token>[] = word.values[1]
      ? word.values.map((one) => ({ values: [one] }))
      : word.fields.map((one) => ({ fields: [one] }));
    const mended =
      "choice" in outcome && meanings[1]
        ? meanings.slice(0, 3).map((meaning) => words.with(words.indexOf(word), { ...word, ...meaning }))
        : [words.map((one) => (faulty.includes(one) ? as("unknown", one, { arg: "misplaced" }) : one))];
    waiting.push(...mended.map((one) => ({ words: one, vocabulary })));
  }
  return found;
}

/** A dataset of one table needs no name for it. */
export function onTable({ tool, args }: ToolCall, { vocabulary }: Context): ToolCall {
  const { table = vocabulary.table.name, ...rest } = compact(args as Plan);
  const named = { table, ...rest };
  const needed = vocabulary.schema.tables.length > 1 || table !== vocabulary.table.name;
  return { tool, args: needed && (tool === "query" || findTool(tool).input.safeParse(named).success) ? named : rest };
}

function proposedBy(asking: Asking, sentence: Token[], context: Context): Candidate[] {
  const cues = cuesIn(sentence, asking);
  const triggered = cues.some(({ arg }) => asking.triggers?.[arg]);
  if (asking.triggers && !triggered && (asking.tool === "query" || context.previous?.tool !== asking.tool)) return [];
  const matters = (word: Token): boolean =>
    !is(word, asking.implies ?? "") && (!is(word, CONNECTIVE) || is(word, "event|only|both"));
  // The words of a general reading are too common to put it ahead of all others.
  const leads = triggered && asking.tool !== "query";
  const told = triggered || !asking.triggers ? cues : [];
  const places = cues.map((one) => [one.arg, one.start, one.end]);
  const key = [sentence[0]?.start, sentence.length, told.length, places].join();
  const hearings =
    context.hearings.get(key) ??
    everyWay(withCues(sentence, cues), context, (words, way) => {
      const { tokens } = parse(words, way);
      return [{ tokens, heard: hear(tokens, told, textOf(sentence), way), notes: way.notes }];
    });
  context.hearings.set(key, hearings);
  const found = hearings.flatMap(({ tokens, heard, notes }) =>
    asking.propose(heard).map(({ tool = asking.tool, args, used, ...rest }) => {
      const [call, unused] = [onTable({ tool, args }, context), unusedOf(tokens, used).filter(matters)];
      return { ...rest, call, unused, notes, time: heard.time?.column, triggered: leads };
    }),
  );
  return toldApart(found);
}

/** The first few that differ and that their tools accept. No more are checked than can be offered. */
export function distinct<T extends Pick<Candidate, "call" | "first">>(candidates: T[]): T[] {
  const kept = new Map<string, T>();
  for (const one of candidates) {
    if (kept.size === MOST_OPTIONS) break;
    const key = JSON.stringify(one.first ?? one.call);
    if (!kept.has(key) && (one.first || findTool(one.call.tool).input.safeParse(one.call.args).success))
      kept.set(key, one);
  }
  return [...kept.values()];
}

/** What the tools make of a sentence. */
export function proposalsFor(sentence: Token[], context: Context, askings = context.vocabulary.askings): Candidate[] {
  return askings.flatMap((asking) => proposedBy(asking, sentence, context));
}

/** The plain queries that a sentence makes without the words that have no place in one. */
export function looseReadings(sentence: Token[], context: Context): Candidate[] {
  return everyWay(sentence, context, (words, way) => {
    const unused = words.filter((word) => is(word, "unknown|elsewhere"));
    const known = words.map((word) => (unused.includes(word) ? as("filler", word) : word));
    const calls = throughForks(known, way, (one, fork) => onTable(plainCall(one, fork), fork)).slice(0, 2);
    return calls.map((call) => ({ call, label: describePlan(call.args as Plan), unused, notes: [], guessed: true }));
  });
}
