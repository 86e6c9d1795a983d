import { uniqueByContent } from "@/lib/base/lists";
import { describePlan } from "@/lib/plan/describe";
import type { Plan } from "@/lib/plan/plan";
import type { Choice } from "@/lib/present/choice";
import { type Message, msg } from "@/lib/present/messages";
import type { Asking } from "@/lib/tools/asking/asking";
import type { Planned } from "@/lib/tools/asking/planned";
import type { ToolCall } from "@/lib/tools/tool";
import { plainCall } from "./build/call";
import { attempt } from "./grammar/halt";
import { sentencesOf } from "./grammar/parse";
import { as, type Context, is } from "./grammar/rewrite";
import { cuesIn } from "./hear";
import { type Candidate, distinct, onTable, proposalsFor } from "./proposals";
import { type Token, within } from "./read/token";
import { rejectUnknown } from "./unknown";

export function choiceOf(prompt: Message, candidates: Pick<Candidate, "label" | "call" | "first">[]): Choice {
  const options = candidates.map(({ label, call, first }) => (first ? { label, first } : { label, calls: [call] }));
  return { prompt, options };
}

function amongReadings(candidates: Pick<Candidate, "label" | "call">[]): Planned {
  return { kind: "choice", choice: choiceOf(msg("planner-which-reading"), candidates), about: [] };
}

/** A sentence by the grammar. Where that met a fork, both of its ways are offered. */
function readPlainly(sentence: Token[], context: Context): Planned {
  let forked = false;
  const read = (way: boolean): ToolCall => {
    const either = (): boolean => {
      forked = true;
      return way;
    };
    return onTable(plainCall(sentence, { ...context, either }), context);
  };
  return attempt((): Planned => {
    rejectUnknown(sentence, context.vocabulary);
    const calls = uniqueByContent([read(true), ...(forked ? [read(false)] : [])]);
    if (!calls[1]) return { kind: "calls", calls, notes: context.notes };
    return amongReadings(calls.map((call) => ({ call, label: describePlan(call.args as Plan) })));
  });
}

function readSentence(sentence: Token[], context: Context): Planned {
  // 为什么 asks for a tool, though the grammar would pass over both 为 and 什么.
  const { askings } = context.vocabulary;
  const hidden = askings
    .flatMap((asking) => cuesIn(sentence, asking).filter(({ arg }) => asking.triggers?.[arg]))
    .filter((cue) => sentence.every((word) => !within(word, cue) || (is(word, "filler") && !within(cue, word))));
  const words = sentence.map((word) => (hidden.some((cue) => within(word, cue)) ? as("unknown", word) : word));
  const plain = readPlainly(words, { ...context, notes: [] });
  const wholeBy = (some: Asking[]): Candidate[] =>
    distinct(proposalsFor(sentence, context, some).filter((one) => !one.guessed && !one.first && !one.unused[0]));
  const preferred = wholeBy(askings.filter(({ precedes }) => precedes));
  const whole = preferred[0] || plain.kind === "calls" ? preferred : wholeBy(askings.filter(({ yields }) => !yields));
  if (!whole[0] && plain.kind !== "calls") whole.push(...wholeBy(askings.filter(({ yields }) => yields)));
  const [only, another] = whole;
  if (!only) return plain;
  return another ? amongReadings(whole) : { kind: "calls", calls: [only.call], notes: only.notes };
}

/** The planner proper: a pure function from a question's tokens to calls, a choice or a refusal. */
export function understand(tokens: Token[], context: Context): Planned {
  const calls: ToolCall[] = [];
  const notes = tokens.flatMap(({ note }) => note ?? []);
  for (const sentence of sentencesOf(tokens)) {
    const planned = readSentence(
      sentence,
      calls[0] ? { ...context, previous: calls.at(-1), result: undefined } : context,
    );
    if (planned.kind === "refusal") return planned;
    if (planned.kind === "choice") {
      // A pick must not lose the sentences that were read already.
      const options = planned.choice.options.map((one) =>
        one.calls ? { ...one, calls: [...calls, ...one.calls] } : one,
      );
      return { ...planned, choice: { ...planned.choice, options } };
    }
    calls.push(...planned.calls);
    notes.push(...planned.notes);
  }
  return { kind: "calls", calls: uniqueByContent(calls), notes: uniqueByContent(notes) };
}
