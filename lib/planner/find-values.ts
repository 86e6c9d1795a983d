import { unique } from "@/lib/base/lists";
import { atomsOf, Phrases } from "@/lib/language/text";
import type { RunContext } from "@/lib/query/context";
import { engineForTree } from "@/lib/sandbox/engine";
import { dialectOf } from "@/lib/sql/dialects";
import { printSql } from "@/lib/sql/print";
import { among, call, literal } from "@/lib/tree/expr";
import { define, limit, scanColumn, select, summarise, union, where } from "@/lib/tree/rel";
import type { Field } from "./read/fields";
import type { Token } from "./read/token";
import type { StoredValue, Vocabulary } from "./read/vocabulary";

export type Search = Pick<RunContext, "dataset" | "engine" | "signal"> & {
  /** Reads only the first rows, where missing a value costs less than the wait. */
  quick?: boolean;
};

const MOST_ATOMS = 16;
const MOST_TEXTS = 400;
const QUICK_ROWS = 100_000;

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
  { dataset, engine, signal, quick }: Search,
): Promise<Phrases<StoredValue> | undefined> {
  const large = fields.filter(({ column }) => column.type === "text" && !column.profile.complete);
  const doubtful = tokens.filter((word, i) => isDoubtful(word, tokens[i + 1]));
  const texts = candidates(question, doubtful);
  if (large.length === 0 || texts.length === 0) return undefined;
  // Comparing lengths first spares most cells the change of case.
  const lengths = unique(texts.map((text) => [...text].length)).map((length) => literal(length));
  const list = texts.map((text) => literal(text));
  // A warehouse table is never scanned whole for a guess.
  const most = engine.kind === "duckdb" && !quick ? undefined : QUICK_ROWS;
  const [first, ...others] = large.flatMap(({ column, table: owner }, i) =>
    dataset.tables
      .filter(({ name }) => name === owner)
      .map((table) => {
        const { rows, value } = scanColumn(table, column.name);
        const matches = where(
          limit(rows, most),
          among(call("length", value), lengths),
          among(call("lower", value), list),
        );
        const stored = define(value);
        return select(summarise(matches, [stored], []), [literal(i), stored.column]);
      }),
  );
  if (!first) return undefined;
  const all = union(first, ...others);
  const { rows } = await engineForTree(dataset, all, engine).run(
    printSql(all, dialectOf(engine.kind), dataset.tables),
    signal,
  );
  const found = new Phrases<StoredValue>(true);
  for (const [i, value] of rows)
    found.add(String(value), { field: large[Number(i)] as Field, value: String(value), rank: 1 });
  return rows.length > 0 ? found : undefined;
}
