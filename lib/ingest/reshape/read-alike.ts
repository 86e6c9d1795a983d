import type { Piece } from "../load/load-sheet";
import type { Findings, Habits, ReadOptions } from "../recipe";
import type { Workshop } from "../workshop";
import { conform, disputedColumns, dissents, type Verdict, verdictOn } from "./column-verdict";

/** What the other files or sheets of a table have settled for one. */
export type Imposed = { habits: Habits; types: NonNullable<ReadOptions["types"]> };
export type ReadPiece = Piece & { found: Findings };
type Reader<P> = (imposed: Imposed) => Promise<P | undefined>;

/** The spelling that a file follows where its own cells leave it open: that of the nearest file that proves one. */
function habitsFor(at: number, files: (Findings | undefined)[], fallback: Habits): Habits {
  const others = [...files.slice(0, at).reverse(), ...files.slice(at + 1)].filter((file) => !!file);
  // The separator goes with the decimal mark, so a file with another one says nothing of this one's numbers.
  const alike = others.filter(({ separator }) => !files[at] || separator === files[at].separator);
  const american = !files[at]?.looksAmerican && others.some(({ looksAmerican }) => looksAmerican);
  const dateOrder =
    [...alike, ...others].find(({ proved }) => proved?.dateOrder)?.proved?.dateOrder ??
    fallback.dateOrder ??
    (american ? "mdy" : undefined);
  const decimal = alike.find(({ proved }) => proved?.decimal)?.proved?.decimal ?? fallback.decimal;
  return { ...(dateOrder && { dateOrder }), ...(decimal && { decimal }) };
}

/** Whether a file was read with the habits that the others now give it. */
export function followsOthers(at: number, files: (Findings | undefined)[], fallback: Habits): boolean {
  const wanted = habitsFor(at, files, fallback);
  const { proved, habits } = files[at] ?? {};
  return (["dateOrder", "decimal"] as const).every((key) => proved?.[key] || habits?.[key] === wanted[key]);
}

/**
 * Reads the files or sheets of one table, so that it holds what a single file of all their rows would. Each is first
 * read alone, in its own dialect, and again only if the others settle its dates or numbers, or a column's type.
 * `given` holds the habits to fall back on, and the types that are settled already.
 */
export async function readAlike<P extends ReadPiece>(
  shop: Workshop,
  readers: Reader<P>[],
  given: Imposed,
): Promise<(P | undefined)[]> {
  const pieces: (P | undefined)[] = [];
  const types: Imposed["types"][] = readers.map(() => []);
  const founds = (): (Findings | undefined)[] => pieces.map((piece) => piece?.found);
  const read = async (at: number, imposed = types[at] ?? []): Promise<P | undefined> =>
    readers[at]?.({ habits: habitsFor(at, founds(), given.habits), types: imposed });
  async function shareHabits(): Promise<void> {
    for (const [at, piece] of pieces.entries())
      if (piece && !followsOthers(at, founds(), given.habits)) pieces[at] = await read(at);
  }

  for (const at of readers.keys()) pieces.push(await read(at));
  if (pieces.length < 2) return pieces;
  await shareHabits();

  const disputed = disputedColumns(
    pieces.filter((piece) => !!piece),
    given.types,
  );
  if (disputed.length === 0) return pieces;
  let texts: (P | undefined)[] | undefined;
  async function asWritten(): Promise<ReadPiece[]> {
    if (!texts) {
      texts = [];
      const asText = disputed.map((column) => ({ column, type: "text" as const }));
      for (const at of readers.keys()) texts.push(await read(at, asText));
    }
    return texts.filter((piece) => !!piece);
  }
  const verdicts: Verdict[] = [];
  for (const column of disputed)
    verdicts.push(
      await verdictOn(
        shop,
        column,
        pieces.filter((piece) => !!piece),
        asWritten,
      ),
    );
  for (const [at, piece] of pieces.entries()) {
    types[at] = verdicts.flatMap(({ column, type }) => {
      const own = piece && dissents(piece, column, type);
      return own ? { column: own.name, type } : [];
    });
    if (types[at].length > 0) pieces[at] = await read(at);
  }
  // A column that was text has proved nothing until now.
  await shareHabits();
  const last = pieces.findLastIndex(Boolean);
  const notes = verdicts.flatMap(({ note }) => note ?? []);
  return pieces.map(
    (piece, at) => piece && { ...conform(piece, verdicts), notes: [...piece.notes, ...(at === last ? notes : [])] },
  );
}
