import { uniqueByContent } from "@/lib/base/lists";
import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import type { Engine } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import type { ToolCall } from "@/lib/tools/tool";
import { isFollowUp, pointsBack } from "./build/follow-up";
import { planCleaning } from "./cleaning";
import { findValues, type Search } from "./find-values";
import { attempt } from "./grammar/halt";
import { parse } from "./grammar/parse";
import { type Context, is } from "./grammar/rewrite";
import { planTokens } from "./plan-tokens";
import { lex } from "./read/lexer";
import type { Token } from "./read/token";
import { type Vocabulary, vocabulariesOf } from "./read/vocabulary";
import { type AskedReview, reviewIn } from "./review";
import type { Planned } from "./understand";

export type { Refusal } from "./grammar/halt";
export { MOST_OPTIONS } from "./understand";
export type { Planned };

const LONGEST_QUESTION = 600;

export type PlanRequest = {
  question: string;
  dataset: StoredDataset;
  engine: Engine;
  /** The call that a follow-up changes. */
  previous?: ToolCall;
  result?: Context["result"];
  today: Date;
  signal?: AbortSignal;
};

async function read(question: string, vocabulary: Vocabulary, request: Search): Promise<Token[]> {
  const tokens = lex(question, vocabulary);
  const found = await findValues(question, tokens, vocabulary, request);
  return found ? lex(question, vocabulary, found) : tokens;
}

export async function planQuestion(request: PlanRequest): Promise<Planned> {
  if (request.question.length > LONGEST_QUESTION) {
    return { kind: "refusal", message: msg("planner-too-long", { most: LONGEST_QUESTION }), unknown: [], about: [] };
  }
  return planCleaning(request, planPlainly);
}

async function planPlainly({ question, previous, result, today, ...source }: PlanRequest): Promise<Planned> {
  const readings = vocabulariesOf(source.dataset).map(async (vocabulary) => ({
    vocabulary,
    tokens: await read(question, vocabulary, source),
  }));
  const lexed = await Promise.all(readings);
  if (
    lexed[0]?.tokens.some((word) => is(word, "greeting")) &&
    lexed[0].tokens.every((word) => is(word, "greeting|filler|stop|whether"))
  )
    return { kind: "refusal", message: msg("planner-greeting"), unknown: [], about: [] };
  return planTokens(lexed, { dataset: source.dataset, today, previous, result });
}

/** The review that a question asks for, as "Build me a monthly review" does. */
export async function askedReview({ question, today, ...source }: PlanRequest): Promise<AskedReview | undefined> {
  const start = question.slice(0, LONGEST_QUESTION);
  const lexed = vocabulariesOf(source.dataset).map((vocabulary) => ({ vocabulary, tokens: lex(start, vocabulary) }));
  if (!reviewIn(lexed, start, source.dataset, today)) return undefined;
  // Only now is a look for its values worth a scan.
  for (const one of lexed) one.tokens = await read(start, one.vocabulary, source);
  return reviewIn(lexed, start, source.dataset, today);
}

/** The tables that a question names something of. */
export function namedTables(question: string, dataset: StoredDataset): string[] {
  const names = (word: Token): boolean => is(word, "column|event|value|rows:|whole:table");
  return vocabulariesOf(dataset).flatMap((one) =>
    lex(question.slice(0, LONGEST_QUESTION), one).some(names) ? one.table.name : [],
  );
}

/** Whether a question means something else after another question: "what about profit?", "only IT", "by month". */
export function leansOnChat(question: string, dataset: StoredDataset, previous: ToolCall): boolean {
  return vocabulariesOf(dataset).some((vocabulary) => {
    const tokens = lex(question.slice(0, LONGEST_QUESTION), vocabulary);
    const context = {
      schema: schemaOf(dataset),
      askings: [],
      vocabulary,
      today: new Date(),
      previous,
      notes: [],
      either: () => true,
    };
    const clause = attempt(() => parse(tokens, context));
    if ("kind" in clause) return false;
    return clause.has("follow:swap") || pointsBack(clause) || (!clause.has("unknown") && isFollowUp(clause));
  });
}

export type ValueHint = { typed: string; table: string; column: string };

/** The words of a question that equal a stored value, spelled as they were typed. */
export async function valueHints(question: string, dataset: StoredDataset, engine: Engine): Promise<ValueHint[]> {
  const start = question.slice(0, LONGEST_QUESTION);
  const tokens = await Promise.all(
    vocabulariesOf(dataset).map((vocabulary) => read(start, vocabulary, { dataset, engine, quick: true })),
  );
  const hints = tokens.flat().flatMap(({ kind, start, end, values }) =>
    // Another word for a value ("women" for F) would tell the model more than the user did.
    values
      .filter(({ rank }) => kind === "value" && rank > 0)
      .map(({ field }) => ({
        typed: question.slice(start, end).replace(/^["'“「《]|["'”」》]$/g, ""),
        table: field.table,
        column: field.column.name,
      })),
  );
  return uniqueByContent(hints);
}
