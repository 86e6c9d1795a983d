import type { User } from "@/lib/accounts/access";
import { brokenTiles } from "@/lib/boards/broken-tiles";
import { type ColumnSchema, schemaOf, type Table } from "@/lib/datasets/dataset";
import type { ColumnType } from "@/lib/engines/engine";
import { quoteName } from "@/lib/engines/sql-text";
import type { Locale } from "@/lib/present/locale";
import { type Note, toNote } from "@/lib/present/messages";
import type { Piece, PieceColumn } from "../load/load-sheet";
import { onSite } from "../publish";
import type { Overlap, Renames } from "../recipe";
import { columnIn, rename, union } from "../reshape/combine";
import { attachTable, storedPiece } from "../stored-tables";
import { isFigure, namesCodes } from "../types/reading";
import type { Workshop } from "../workshop";
import type { Draft } from "./drafts";
import { checkRenames } from "./match-columns";
import { columnChanges } from "./next-file";
import { overlapSql } from "./overlap";

const MOST_TOTALS = 5;

/** A number of rows, and the sum of each of the preview's `summed` columns over them. */
export type Totals = { rows: number; sums: (number | null)[] };
type Outcome = { totals: Totals; brokenTiles: { board: string; tile: string }[] };

/** What a new file would do to a table. */
export type Preview = {
  id: string;
  file: string;
  notes: Note[];
  /** The names that only the file has, and only the table, before any renaming. */
  unknown: string[];
  missing: string[];
  renames: Renames;
  retyped: { column: string; from: ColumnType; to: ColumnType }[];
  summed: ColumnSchema[];
  now: Totals;
  replace: Outcome;
  append: Outcome;
  /** The table's rows that the file covers, and the totals of an append that replaces them. */
  overlap: Overlap & { columns: ColumnSchema[]; rows: number; totals: Totals };
};

/** Columns that can say which rows overlap: dates first, then keys. */
function overlapColumns({ columns, rowCount }: Table, later: Piece): ColumnSchema[] {
  const shared = columns.filter(({ name }) => columnIn(later.columns, name));
  const dates = shared.filter(({ type }) => type.startsWith("date"));
  const keys = shared.filter(
    ({ name, type, profile }) =>
      !type.startsWith("date") && (namesCodes(name) || (type === "text" && profile.distinct >= rowCount * 0.95)),
  );
  // A date of birth or of hiring spans the same years in every file, so it is no sign of overlap.
  const personal = ({ name }: ColumnSchema): boolean => /birth|dob|hire|join|start|出生|入职/i.test(name);
  const ordered = [...dates.filter((date) => !personal(date)), ...keys, ...dates.filter(personal)];
  return ordered.map(({ name, type }) => ({ name, type }));
}

async function totalsOf(shop: Workshop, piece: Piece, summed: PieceColumn[], condition = "true"): Promise<Totals> {
  const sums = summed.map(({ name }) => {
    const own = columnIn(piece.columns, name);
    return own && isFigure(own) ? `fsum(${quoteName(own.name)})` : "null";
  });
  const [rows, ...figures] = await shop.row(`select ${["count(*)", ...sums]} from ${piece.table} where ${condition}`);
  return { rows: Number(rows), sums: figures as Totals["sums"] };
}

function plus(a: Totals, b: Totals, sign = 1): Totals {
  return { rows: a.rows + sign * b.rows, sums: a.sums.map((sum, at) => (sum ?? 0) + sign * (b.sums[at] ?? 0)) };
}

type Viewer = { user: User; locale: Locale; signal?: AbortSignal };

export function previewDraft(
  draft: Draft,
  choices: { renames?: Renames; overlap?: Overlap },
  { user, locale, signal }: Viewer,
): Promise<Preview> {
  const { dataset, table, read } = draft;
  const renames = choices.renames ?? draft.suggested;
  checkRenames(
    renames,
    read.columns.map(({ name }) => name),
  );
  function broken(columns: ColumnSchema[]): Promise<Outcome["brokenTiles"]> {
    const tables = dataset.tables.map((each) => (each.name === table.name ? { ...each, columns } : each));
    return brokenTiles(user, dataset.id, { ...schemaOf(dataset), tables });
  }
  async function compare(shop: Workshop): Promise<Preview> {
    const earlier = await storedPiece(shop, dataset, table);
    const later = rename(await attachTable(shop, draft.path, "draft", read), renames);
    const summed = earlier.columns
      .filter((column) => isFigure(column) && column.format?.style !== "percent" && !namesCodes(column.name))
      .slice(0, MOST_TOTALS);
    const columns = overlapColumns(table, later);
    const overlap = choices.overlap ?? { column: columns[0]?.name };
    const comparable = earlier.columns.some(({ name }) => columnIn(later.columns, name));
    const now = await totalsOf(shop, earlier, summed);
    const incoming = await totalsOf(shop, later, summed);
    const covered = await totalsOf(shop, earlier, summed, comparable ? overlapSql(earlier, later, overlap) : "false");
    const { added, removed } = columnChanges(table.columns, read.columns);
    return {
      id: draft.id,
      file: draft.incoming.original.name,
      notes: draft.notes.map((note) => toNote(note, locale)),
      unknown: added,
      missing: removed,
      renames,
      retyped: earlier.columns.flatMap((old) => {
        const own = columnIn(later.columns, old.name);
        return own && own.type !== old.type && !(isFigure(own) && isFigure(old))
          ? { column: old.name, from: old.type, to: own.type }
          : [];
      }),
      summed: summed.map(({ name, type, format }) => ({ name, type, format })),
      now,
      replace: { totals: incoming, brokenTiles: await broken(later.columns) },
      append: { totals: plus(now, incoming), brokenTiles: await broken(union([earlier, later]).columns) },
      overlap: { ...overlap, columns, rows: covered.rows, totals: plus(plus(now, incoming), covered, -1) },
    };
  }
  return onSite({ id: dataset.id, signal }, compare, (preview) => preview);
}
