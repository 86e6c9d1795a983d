import { sumOf } from "@/lib/base/lists";
import type { Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import type { Refusal } from "@/lib/tools/asking/planned";
import { attempt, misplaced } from "./grammar/halt";
import { type Context, is } from "./grammar/rewrite";
import { type Candidate, distinct, looseReadings, proposalsFor } from "./proposals";
import { type Token, within } from "./read/token";
import { choiceOf } from "./understand";
import { rejectUnknown } from "./unknown";

/** A tool that was asked for comes first, and then whatever leaves least out. Names weigh more than other words. */
function shortfall({ unused, triggered, guessed }: Candidate): number {
  const weight = (word: Token): number => (word.fields[0] || word.values[0] || is(word, "elsewhere") ? 3 : 1);
  return sumOf(unused, weight) - (triggered ? 100 : 0) + (guessed ? 0.5 : 0);
}

/** Adds to a refusal the calls that fit the words which were recognised, if any were. The best table is the first. */
export function withOffer(refusal: Refusal, readings: { tokens: Token[]; context: Context }[]): Refusal {
  const candidates = readings.flatMap(({ tokens, context }) => {
    const namesData = tokens.some((word) => is(word, "column|event|value|rows|count|period"));
    const found = [...looseReadings(tokens, context), ...proposalsFor(tokens, context)];
    return found.flatMap((one) => {
      const { table } = one.call.args as Plan;
      const named = table && !one.triggered && readings[1];
      const label = named ? msg("planner-on-table", { of: one.label, table }) : one.label;
      return namesData || one.triggered ? { ...one, label, tokens, context } : [];
    });
  });
  const offered = distinct(candidates.sort((a, b) => shortfall(a) - shortfall(b)));
  const [best] = offered;
  if (!best) return refusal;
  const offer = choiceOf(msg("planner-offer"), offered);
  if (!best.triggered) return { ...refusal, offer };
  // The tool knew some of the words that the grammar did not.
  const left = best.tokens.filter((word) => best.unused.some((one) => within(word, one)));
  const reason = attempt(() => rejectUnknown(left, best.context.vocabulary) ?? misplaced(best.unused));
  const refused = { ...(reason.kind === "refusal" ? reason : refusal), offer };
  return left[0] ? refused : { ...refused, message: msg("planner-unsure") };
}
