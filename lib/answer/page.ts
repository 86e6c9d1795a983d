import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/query/context";
import { cutByRank, isRanked, ordered, type Selection } from "@/lib/query/lower/selection";
import { rowsOf } from "@/lib/query/run";
import { call, countRows, type Expr, exactly, literal, type Term, windowed } from "@/lib/tree/expr";
import { type Rel, where } from "@/lib/tree/rel";

/** The first rows of a selection. `extras` are those rows' cells that were fetched for our own use. */
export type Page = {
  rows: Cell[][];
  extras: Cell[][];
  rowCount: number;
  notes: Message[];
  /** All its rows in order, without the extras. */
  whole: Rel;
};

/** `count` counts the rows, where that is cheaper than making them all. */
type Wanted = { most: number; extras?: Expr[]; count?: () => Promise<number> };

const SPARE_FOR_TIES = 50;

function split(fetched: Cell[][], { outputs: { length } }: Selection): Pick<Page, "rows" | "extras"> {
  return { rows: fetched.map((row) => row.slice(0, length)), extras: fetched.map((row) => row.slice(length)) };
}

function tieNotes(limit: number | undefined, rows: number): Message[] {
  return limit !== undefined && rows > limit ? [msg("ties-kept", { limit, rows })] : [];
}

/** Only the rows that rank at least as high as `last` does, if that is a figure which can be written exactly. */
function contenders(selection: Selection, last: Cell | undefined): Selection {
  const [{ by, desc }] = selection.rankBy as [Term];
  const isExact = by.type === "integer" || by.type === "date" || (by.type === "number" && by.scale !== undefined);
  if (!isExact || last == null) return selection;
  return { ...selection, rel: where(selection.rel, call(desc ? "gte" : "lte", exactly(by), literal(last, by.type))) };
}

/** A short ranking needs no rank of every row: a few rows past the limit show where its ties end, or who may be in it. */
async function topRows(
  selection: Selection,
  limit: number,
  extras: Expr[],
  context: RunContext,
): Promise<Page | Selection> {
  const { rankBy } = selection;
  const rows = await rowsOf(
    ordered(selection, limit + SPARE_FOR_TIES, [...extras, ...rankBy.map(({ by }) => by)]),
    context,
  );
  const keyOf = (at: number): string => JSON.stringify(rows[at]?.slice(-rankBy.length));
  let kept = Math.min(limit, rows.length);
  while (kept < rows.length && keyOf(kept) === keyOf(limit - 1)) kept++;
  if (kept === limit + SPARE_FOR_TIES) {
    // Extras are windows over all the rows.
    return extras.length > 0 ? selection : contenders(selection, rows[limit - 1]?.at(-rankBy.length));
  }
  const whole = ordered(selection, Math.max(limit, kept));
  return { ...split(rows.slice(0, kept), selection), rowCount: kept, whole, notes: tieNotes(limit, kept) };
}

async function firstRows(
  selection: Selection,
  { most, extras = [], count }: Wanted,
  context: RunContext,
): Promise<Page> {
  const { limit } = selection;
  const bounded = limit !== undefined && limit <= most;
  const wanted = bounded || count ? extras : [...extras, windowed(countRows())];
  const rows = await rowsOf(ordered(selection, bounded ? limit : most + 1, wanted), context);
  let rowCount = rows.length;
  if (rowCount > most) rowCount = Math.min(limit ?? Infinity, count ? await count() : Number(rows[0]?.at(-1)));
  return { ...split(rows.slice(0, most), selection), rowCount, whole: ordered(selection, limit), notes: [] };
}

/** Runs a selection for its first `most` rows and its size, as a rule in one query. */
export async function fetchPage(selection: Selection, wanted: Wanted, context: RunContext): Promise<Page> {
  const { limit } = selection;
  if (limit === undefined || !isRanked(selection)) return firstRows(selection, wanted, context);
  const { most, extras = [] } = wanted;
  const byPlace = selection.per !== undefined || selection.nth;
  const top = !byPlace && limit + SPARE_FOR_TIES <= most ? await topRows(selection, limit, extras, context) : selection;
  if ("rows" in top) return top;
  const page = await firstRows(cutByRank(top), { most, extras }, context);
  return { ...page, notes: tieNotes(byPlace ? undefined : limit, page.rowCount) };
}
