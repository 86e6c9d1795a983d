import { unique } from "@/lib/base/lists";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import { atomsOf, Phrases } from "@/lib/language/text";
import type { RunContext } from "@/lib/query/context";
import { tableSql } from "@/lib/sql/table";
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
  const list = texts.map(quoteText).join(", ");
  // Comparing lengths first spares most cells the change of case.
  const lengths = unique(texts.map((text) => [...text].length)).join(", ");
  const selects = large.map(({ column, table: owner }, i) => {
    const name = quoteName(column.name);
    const whole = tableSql(dataset, owner);
    // A warehouse table is never scanned whole for a guess.
    const from =
      engine.kind === "duckdb" && !quick ? whole : `(select ${name} from ${whole} limit ${QUICK_ROWS}) as part`;
    return `select distinct ${i} as field, cast(${name} as varchar) as value from ${from} where length(cast(${name} as varchar)) in (${lengths}) and lower(cast(${name} as varchar)) in (${list})`;
  });
  const { rows } = await engine.run(selects.join(" union all "), signal);
  const found = new Phrases<StoredValue>(true);
  for (const [i, value] of rows)
    found.add(String(value), { field: large[Number(i)] as Field, value: String(value), rank: 1 });
  return rows.length > 0 ? found : undefined;
}
