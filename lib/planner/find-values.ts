import { unique } from "@/lib/base/lists";
import type { Table } from "@/lib/datasets/dataset";
import { atomsOf, Phrases } from "@/lib/language/text";
import { findTexts, type Search } from "@/lib/query/find-texts";
import type { Field } from "./read/fields";
import type { Token } from "./read/token";
import type { StoredValue, Vocabulary } from "./read/vocabulary";

const MOST_ATOMS = 16;
const MOST_TEXTS = 400;

/** The stretches of a question that take in a doubtful token, shortest first. */
function candidates(question: string, doubtful: Token[]): string[] {
  const atoms = atomsOf(question);
  const texts = atoms.flatMap((first, i) =>
    atoms
      .slice(i, i + MOST_ATOMS)
      .filter((last) => first.isWord && doubtful.some(({ start, end }) => first.start < end && last.end > start))
      .map((last) => question.slice(first.start, last.end)),
  );
  const quoted = doubtful.flatMap(({ kind, arg }) => (kind === "text" ? arg : []));
  const all = [...quoted, ...texts.sort((a, b) => a.length - b.length)].map((text) => text.toLowerCase());
  return unique(all).slice(0, MOST_TEXTS);
}

/** Unknown words, and values that the next word may continue, as "City" does "New York". */
function isDoubtful(word: Token, next?: Token): boolean {
  if (word.kind !== "value") return word.kind === "unknown" || word.kind === "text";
  return next !== undefined && /^[A-Z\d]/.test(next.text) && !next.fields.includes(word.values[0]?.field as Field);
}

/** Finds the question's words in the columns that are too large for their values to be held in memory. */
export async function findValues(
  question: string,
  tokens: Token[],
  { fields }: Vocabulary,
  search: Search,
): Promise<Phrases<StoredValue> | undefined> {
  const large = fields.filter(({ column }) => column.type === "text" && !column.profile.complete);
  const doubtful = tokens.filter((word, i) => isDoubtful(word, tokens[i + 1]));
  const texts = candidates(question, doubtful);
  if (large.length === 0 || texts.length === 0) return undefined;
  const tableOf = ({ table }: Field): Table => search.dataset.tables.find(({ name }) => name === table) as Table;
  const columns = large.map((field) => ({ table: tableOf(field), column: field.column.name }));
  const rows = await findTexts(texts, columns, search);
  const found = new Phrases<StoredValue>(true);
  for (const [i, value] of rows) found.add(value, { field: large[i] as Field, value, rank: 1 });
  return rows.length > 0 ? found : undefined;
}
