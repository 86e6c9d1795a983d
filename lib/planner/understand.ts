import { uniqueByContent } from "@/lib/base/lists";
import { describePlan } from "@/lib/plan/describe";
import type { Plan } from "@/lib/plan/plan";
import type { Choice } from "@/lib/present/choice";
import { type Message, msg } from "@/lib/present/messages";
import type { Asking } from "@/lib/tools/asking/asking";
import type { Planned, Unplanned } from "@/lib/tools/asking/planned";
import type { ToolCall } from "@/lib/tools/tool";
import { plainCall } from "./build/call";
import { throughForks } from "./forks";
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

type Reading = Pick<Candidate, "label" | "call" | "notes">;

function readOneWay(sentence: Token[], context: Context): Reading[] | Unplanned {
  // 为什么 asks for a tool, though the grammar would pass over both 为 and 什么.
  const { askings } = context.vocabulary;
  const hidden = askings
    .flatMap((asking) => cuesIn(sentence, asking).filter(({ arg }) => asking.triggers?.[arg]))
    .filter((cue) => sentence.every((word) => !within(word, cue) || (is(word, "filler") && !within(cue, word))));
  const words = sentence.map((word) => (hidden.some((cue) => within(word, cue)) ? as("unknown", word) : word));
  const wholeBy = (some: Asking[]): Candidate[] =>
    distinct(proposalsFor(sentence, context, some).filter((one) => !one.guessed && !one.first && !one.unused[0]));
  const preferred = wholeBy(askings.filter(({ precedes }) => precedes));
  if (preferred[0]) return preferred;
  const plain = attempt(() => {
    const call = rejectUnknown(words, context.vocabulary) ?? onTable(plainCall(words, context), context);
    return [{ call, label: describePlan(call.args as Plan), notes: context.notes }];
  });
  if (Array.isArray(plain)) return plain;
  const whole = wholeBy(askings.filter(({ yields }) => !yields)).filter(({ triggered }) => triggered || !hidden[0]);
  if (!whole[0]) whole.push(...wholeBy(askings.filter(({ yields }) => yields)));
  return whole[0] ? whole : plain;
}

/** A sentence is answered if every way to read it comes to the same call. Otherwise they are offered. */
function readSentence(sentence: Token[], context: Context): Planned {
  const ways = throughForks(sentence, context, readOneWay);
  const halts = ways.filter((way): way is Unplanned => !Array.isArray(way));
  const readings = distinct(ways.filter((way) => Array.isArray(way)).flat());
  const [only, another] = readings;
  const asked = halts.find(({ kind }) => kind === "choice");
  if (asked || !only) return asked ?? (halts[0] as Unplanned);
  if (!another && !halts[0]) return { kind: "calls", calls: [only.call], notes: only.notes };
  const prompt = msg(another ? "planner-which-reading" : "planner-unsure");
  return { kind: "choice", choice: choiceOf(prompt, readings), about: [] };
}

/** The planner proper: a pure function from a question's tokens to calls, a choice or a refusal. */
export function understand(tokens: Token[], context: Context): Planned {
  const calls: ToolCall[] = [];
  const notes = tokens.flatMap(({ note }) => note ?? []);
  for (const sentence of sentencesOf(tokens)) {
    const earlier = calls[0] && { previous: calls.at(-1), result: undefined };
    const planned = readSentence(sentence, { ...context, ...earlier });
    if (planned.kind === "refusal") return planned;
    if (planned.kind === "choice") {
      // A pick must not lose the sentences that were read already.
      const options = planned.choice.options.map((one) => ({ ...one, calls: one.calls && [...calls, ...one.calls] }));
      return { ...planned, choice: { ...planned.choice, options } };
    }
    calls.push(...planned.calls);
    notes.push(...planned.notes);
  }
  return { kind: "calls", calls: uniqueByContent(calls), notes: uniqueByContent(notes) };
}
