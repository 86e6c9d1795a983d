import type { User } from "@/lib/accounts/access";
import { type ColumnSchema, type NumberFormat, schemaOf } from "@/lib/datasets/dataset";
import type { ColumnType } from "@/lib/engines/engine";
import type { Locale } from "@/lib/present/locale";
import { type Message, type Note, toNote } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import { cleanedPiece } from "../cleaning/in-file";
import type { Piece, PieceColumn } from "../load/load-sheet";
import { merged } from "../notes";
import { onSite } from "../publish";
import type { Site } from "../read-part";
import type { Overlap, Renames } from "../recipe";
import { columnIn, familyOf, union } from "../reshape/combine";
import { requireTable, storedPiece } from "../stored-tables";
import { isFigure, namesCodes } from "../types/reading";
import type { Workshop } from "../workshop";
import { columnChanges } from "./append";
import { type Breakage, breakage } from "./breakage";
import { checkDraftRenames, type Draft, draftFile } from "./drafts";
import { renamed, together } from "./next-file";
import { type Coverage, overlapColumns, overlapsOf, withoutOverlap } from "./overlap";

const MOST_TOTALS = 5;

/** A number of rows, and the sum of each of the preview's `summed` columns over them: null if it has no figures. */
export type Totals = {
  rows: number;
  sums: (number | null)[];
  /** The unit of each sum, which a new file may change. */
  formats: (NumberFormat | null)[];
};
type Retyped = { column: string; from: ColumnType; to: ColumnType }[];
/** The table after one way of taking in the file, and how the file is then read. */
type Outcome = Breakage & { totals: Totals; retyped: Retyped; notes: Note[] };

/** What a new file would do to a table. `notes` and `retyped` are of the file by itself. */
export type Preview = Pick<Outcome, "notes" | "retyped"> & {
  id: string;
  file: string;
  /** The names that only the file has, and only the table, before any renaming. */
  unknown: string[];
  missing: string[];
  renames: Renames;
  summed: ColumnSchema[];
  now: Totals;
  replace: Outcome;
  append: Outcome;
  /** The table's rows that the file covers, and the totals of an append that replaces them. */
  overlap: Overlap & Coverage & { columns: ColumnSchema[]; totals: Totals };
};

async function totalsOf(shop: Workshop, piece: Piece, summed: PieceColumn[]): Promise<Totals> {
  const sums = summed.map(({ name }) => {
    const own = columnIn(piece.columns, name);
    return own && isFigure(own) ? `fsum(${quoteName(own.name)})` : "null";
  });
  const [rows, ...figures] = await shop.row(`select ${["count(*)", ...sums]} from ${piece.table}`);
  const formats = summed.map(({ name }) => columnIn(piece.columns, name)?.format ?? null);
  return { rows: Number(rows), sums: figures as Totals["sums"], formats };
}

function retyped(before: Piece, after: Piece): Retyped {
  return before.columns.flatMap((old) => {
    const own = columnIn(after.columns, old.name);
    return own && !own.empty && !old.empty && familyOf(own.type) !== familyOf(old.type)
      ? { column: old.name, from: old.type, to: own.type }
      : [];
  });
}

type Viewer = { user: User; locale: Locale; signal?: AbortSignal };

/** The figures come from the very rows that applying the draft would store. */
export function previewDraft(
  draft: Draft,
  choices: { renames?: Renames; overlap?: Overlap },
  { user, locale, signal }: Viewer,
): Promise<Preview> {
  const { dataset, table, incoming } = draft;
  const renames = choices.renames ?? draft.suggested;
  checkDraftRenames(draft, renames);

  async function compare(site: Site): Promise<Preview> {
    const stored = await storedPiece(site, dataset, requireTable(dataset, table.name));
    const cleaned = (piece: Piece): Promise<Piece> => cleanedPiece(site, dataset, table, piece);
    const summed = stored.columns
      .filter((column) => isFigure(column) && column.format?.style !== "percent" && !namesCodes(column.name))
      .slice(0, MOST_TOTALS);
    async function outcome(read: Piece, notes: Message[]): Promise<Outcome> {
      const piece = await cleaned({ ...read, notes: [] });
      const tables = dataset.tables.map((each) =>
        each.name === table.name ? { ...each, columns: piece.columns } : each,
      );
      return {
        ...(await breakage(user, dataset, { ...schemaOf(dataset), tables })),
        totals: await totalsOf(site, piece, summed),
        retyped: retyped(stored, piece),
        notes: merged([...notes, ...piece.notes]).map((note) => toNote(note, locale)),
      };
    }
    const file = await draftFile(site, draft);
    const alone = await renamed(site, file, renames);
    const { earlier, later } = await together(site, draft, file, alone);
    const columns = overlapColumns(table, later);
    const overlaps = await overlapsOf(site, earlier, later, columns);
    const overlap = choices.overlap ?? (await overlaps.proposal());
    const coverage = await overlaps.coverage(overlap);
    const replace = await outcome(alone, alone.notes);
    const append = await outcome(union([earlier, later]), later.notes);
    const totals =
      coverage.rows > 0
        ? await totalsOf(site, await cleaned(union([withoutOverlap(earlier, later, overlap), later])), summed)
        : append.totals;
    const { added, removed } = columnChanges(table.columns, file.rows.columns);
    return {
      id: draft.id,
      file: incoming.original.name,
      notes: replace.notes,
      retyped: replace.retyped,
      unknown: added,
      missing: removed,
      renames,
      summed: summed.map(({ name, type, format }) => ({ name, type, format })),
      now: await totalsOf(site, stored, summed),
      replace,
      append,
      overlap: { ...overlap, ...coverage, columns, totals },
    };
  }
  return onSite({ id: dataset.id, incoming, signal }, compare, (preview) => preview);
}
