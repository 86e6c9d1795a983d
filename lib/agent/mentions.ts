import { uniqueByContent } from "@/lib/base/lists";
import type { StoredDataset } from "@/lib/datasets/dataset";
import type { Engine } from "@/lib/engines/engine";
import { LONGEST_QUESTION, readQuestion } from "@/lib/planner";
import { is } from "@/lib/planner/grammar/rewrite";
import { lexAll } from "@/lib/planner/read/lexer";
import type { Token } from "@/lib/planner/read/token";

// What a question names in the data, whoever answers it.

/** The tables that a question names something of. */
export function namedTables(question: string, dataset: StoredDataset): string[] {
  const names = (word: Token): boolean => is(word, "column|event|value|rows:|whole:table");
  const lexed = lexAll(question.slice(0, LONGEST_QUESTION), dataset);
  return lexed.flatMap(({ vocabulary, tokens }) => (tokens.some(names) ? vocabulary.table.name : []));
}

type ValueHint = { typed: string; table: string; column: string };

/** The words of a question that equal a stored value, spelled as they were typed. */
export async function valueHints(question: string, dataset: StoredDataset, engine: Engine): Promise<ValueHint[]> {
  const lexed = await readQuestion(question.slice(0, LONGEST_QUESTION), { dataset, engine, quick: true });
  const words = lexed.flatMap(({ tokens }) => tokens);
  const hints = words.flatMap(({ kind, start, end, values }) => {
    const typed = question.slice(start, end).replace(/^["'“「《]|["'”」》]$/g, "");
    // Another word for a value ("women" for F) would tell the model more than the user did.
    const stored = values.filter(({ rank }) => kind === "value" && rank > 0);
    return stored.map(({ field }) => ({ typed, table: field.table, column: field.column.name }));
  });
  return uniqueByContent(hints);
}
