import { type AskedReview, asksForReview, REVIEW_WORDS, reviewOf } from "@/lib/boards/review/asking";
import { attempt } from "./grammar/halt";
import { parse } from "./grammar/parse";
import { as, contextOf, is } from "./grammar/rewrite";
import { cuesIn, hear, withCues } from "./hear";
import type { Lexed } from "./read/lexer";
import { type Token, textOf, within } from "./read/token";

/** The review that a question asks for, if it asks for one, as read on the table that it fits best. */
export function reviewIn(lexed: Lexed[], today: Date): AskedReview | undefined {
  const reviews = lexed.flatMap(({ tokens, vocabulary }) => {
    const cues = cuesIn(tokens, REVIEW_WORDS);
    const names = tokens.filter((word) => is(word, "column|rows:|whole:table"));
    const isName = (cue: Token): boolean => cue.arg === "document" && names.some((name) => within(cue, name));
    const said = cues.flatMap((cue) => (isName(cue) ? [] : cue.arg));
    const timed = tokens.some((word) => is(word, "period|grain"));
    // "Give me the average review score" asks for a figure.
    const others = tokens.filter((word) => !cues.some((cue) => within(word, cue)));
    const figure = others.some((word) => is(word, "fn|count|top|most|rank|which"));
    if (figure || !asksForReview(said, timed)) return [];
    const unknown = withCues(tokens, cues).filter((word) => is(word, "unknown"));
    const words = withCues(tokens, cues).map((word) => (is(word, "unknown|cue") ? as("filler", word) : word));
    const context = contextOf({ ...vocabulary, times: vocabulary.times.slice(0, 1) }, { today });
    const heard = attempt(() => hear(parse(words, context).tokens, cues, textOf(tokens), context));
    return "kind" in heard ? [] : reviewOf(heard, unknown, vocabulary.table.rowCount);
  });
  return reviews.sort((a, b) => b.fit - a.fit)[0];
}
