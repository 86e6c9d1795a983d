import type { AskedReview } from "@/lib/boards/review/asking";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import type { Search } from "@/lib/query/find-texts";
import { type Planned, refusal } from "@/lib/tools/asking/planned";
import { planCleaning } from "@/lib/tools/cleaning/asking/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { isFollowUp, pointsBack } from "./build/follow-up";
import { findValues } from "./find-values";
import { attempt } from "./grammar/halt";
import { parse } from "./grammar/parse";
import { contextOf, is, type Setting } from "./grammar/rewrite";
import { planTokens } from "./plan-tokens";
import { columnNamed, type Lexed, lex, lexAll } from "./read/lexer";
import { vocabulariesOf } from "./read/vocabulary";
import { reviewIn } from "./review";

export const LONGEST_QUESTION = 600;

export type PlanRequest = Setting & Omit<Search, "quick"> & { question: string };

/** A question as it reads on each table, with the values that only a look at the table can find. */
export function readQuestion(question: string, search: Search): Promise<Lexed[]> {
  const readings = lexAll(question, search.dataset).map(async ({ vocabulary, tokens }) => {
    const found = await findValues(question, tokens, vocabulary, search);
    return { vocabulary, tokens: found ? lex(question, vocabulary, found) : tokens };
  });
  return Promise.all(readings);
}

export async function planQuestion(request: PlanRequest): Promise<Planned> {
  if (request.question.length > LONGEST_QUESTION) return refusal(msg("planner-too-long", { most: LONGEST_QUESTION }));
  const names = vocabulariesOf(request.dataset).map((one) => ({
    ...one,
    columnNamed: (words: string) => columnNamed(words, one),
  }));
  return planCleaning(request, names, planPlainly);
}

async function planPlainly({ question, previous, result, today, ...source }: PlanRequest): Promise<Planned> {
  const lexed = await readQuestion(question, source);
  const words = lexed[0]?.tokens ?? [];
  if (words.some((word) => is(word, "greeting")) && words.every((word) => is(word, "greeting|filler|stop|whether")))
    return refusal(msg("planner-greeting"));
  return planTokens(lexed, { today, previous, result });
}

/** The review that a question asks for, as "Build me a monthly review" does. */
export async function askedReview({ question, today, ...source }: PlanRequest): Promise<AskedReview | undefined> {
  const start = question.slice(0, LONGEST_QUESTION);
  // Only a question that asks for one is worth a scan for its values.
  return reviewIn(lexAll(start, source.dataset), today) && reviewIn(await readQuestion(start, source), today);
}

/** Whether a question means something else after another question: "what about profit?", "only IT", "by month". */
export function leansOnChat(question: string, dataset: StoredDataset, previous: ToolCall): boolean {
  return lexAll(question.slice(0, LONGEST_QUESTION), dataset).some(({ vocabulary, tokens }) => {
    const clause = attempt(() => parse(tokens, contextOf(vocabulary, { today: new Date(), previous })));
    if ("kind" in clause) return false;
    return clause.has("follow:swap") || pointsBack(clause) || (!clause.has("unknown") && isFollowUp(clause));
  });
}
