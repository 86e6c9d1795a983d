import { uniqueByContent } from "@/lib/base/lists";
import type { StoredDataset } from "@/lib/datasets/dataset";
import type { Engine } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import type { ToolCall } from "@/lib/tools/tool";
import { findValues, type Search } from "./find-values";
import { planTokens } from "./plan-tokens";
import { lex } from "./read/lexer";
import type { Token } from "./read/token";
import { type Vocabulary, vocabulariesOf } from "./read/vocabulary";
import type { Planned } from "./understand";

export type { Planned };

const LONGEST_QUESTION = 600;

export type PlanRequest = {
  question: string;
  dataset: StoredDataset;
  engine: Engine;
  /** The call that a follow-up changes. */
  previous?: ToolCall;
  today: Date;
  signal?: AbortSignal;
};

async function read(question: string, vocabulary: Vocabulary, request: Search): Promise<Token[]> {
  const tokens = lex(question, vocabulary);
  const found = await findValues(question, tokens, vocabulary, request);
  return found ? lex(question, vocabulary, found) : tokens;
}

export async function planQuestion({ question, previous, today, ...source }: PlanRequest): Promise<Planned> {
  if (question.length > LONGEST_QUESTION) {
    return { kind: "refusal", message: msg("planner-too-long", { most: LONGEST_QUESTION }), unknown: [] };
  }
  const readings = vocabulariesOf(source.dataset).map(async (vocabulary) => ({
    vocabulary,
    tokens: await read(question, vocabulary, source),
  }));
  return planTokens(await Promise.all(readings), today, previous);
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
