import { range } from "@/lib/base/lists";
import type { ColumnSchema } from "@/lib/datasets/dataset";
import { type Message, msg } from "@/lib/present/messages";
import type { SomeRows } from "@/lib/present/messages/ingest/wording";
import { quoteName } from "@/lib/sql/quote";
import { unreadable } from "../formats/open-file";
import type { Grid, Sheet } from "../formats/sheet";
import { distinctNames } from "../layout/column-names";
import { type Layout, layoutOf } from "../layout/layout";
import type { Findings, Habits, ReadOptions } from "../recipe";
import { EMPTY } from "../types/infer";
import { isFigure } from "../types/reading";
import type { Workshop } from "../workshop";
import { columnNotes, nameNotes } from "./column-notes";
import { oddCells } from "./odd-cells";
import { type Fates, setAside } from "./set-aside";
import {
  confirmOrder,
  firstGuesses,
  followHabits,
  type Guess,
  habitsOf,
  revise,
  sameReading,
  unreadCount,
} from "./settle-types";
import { createTyped, GARBLED, type Loaded, ODD, UNEVEN } from "./typed-table";

/** `empty` marks a column without a value, whose type therefore says nothing. `unread` is the profile's. */
export type PieceColumn = ColumnSchema & { empty?: boolean; unread?: number };
/** Typed rows in a table of the workshop. */
export type Piece = { table: string; columns: PieceColumn[]; notes: Message[] };
/** Where a sheet's rows are, and what became of each. */
export type Trace = Fates & { layout: Layout; grid: Grid };
export type SheetPiece = Piece & { sheet: string; title: string; found: Findings; trace?: Trace };

type SheetJob = {
  shop: Workshop;
  sheet: Sheet;
  table: string;
  options: ReadOptions;
  habits: Habits;
  traced?: boolean;
};

/** After so many passes, a column that still meets new spellings keeps its reading or becomes text. */
const LEARNING_PASSES = 4;

/** Drops what only served the import, and unnamed columns that hold nothing. */
async function finish({ shop, table }: Loaded, guesses: Guess[], dropped: number[]): Promise<void> {
  const drops = [ODD, ...dropped.map((index) => guesses[index]?.sql)].map((column) => `drop ${column}`);
  const renames = guesses.flatMap(({ sql, context }) =>
    sql === quoteName(context.name) ? [] : `rename ${sql} to ${quoteName(context.name)}`,
  );
  await shop.run([...drops, ...renames].map((change) => `alter table ${table} ${change}`).join(";"));
}

async function loadGrid(
  { shop, sheet, table, options, habits, traced }: SheetJob,
  layout: Layout,
  grid: Grid,
): Promise<SheetPiece | undefined> {
  const names = distinctNames(range(grid.width).map((index) => layout.names[index] ?? ""));
  let guesses = firstGuesses(sheet, layout, names, options, habits);
  for (let pass = 1; ; pass++) {
    const loaded: Loaded = { shop, table, columns: guesses, layout };
    const rowCount = await createTyped(loaded, grid);
    const { aside, notes, fates } = await setAside(loaded, rowCount, { ...sheet, keep: options.keep ?? [], traced });
    const odd = await oddCells(loaded);
    guesses = [];
    for (const [index, guess] of (loaded.columns as Guess[]).entries()) {
      const revised = await revise(loaded, guess, odd.get(index), pass <= LEARNING_PASSES);
      guesses.push(sameReading(revised.reading, guess.reading) ? await confirmOrder(loaded, revised) : revised);
    }
    if (pass <= LEARNING_PASSES) guesses = followHabits(guesses, sheet);
    if (!loaded.columns.every(({ reading }, index) => sameReading(reading, guesses[index]?.reading ?? EMPTY))) continue;

    const [kept] = await shop.row(`select count(*) from ${table}`);
    const dropped = range(grid.width).filter((index) => guesses[index]?.reading === EMPTY && !layout.names[index]);
    if (!kept || dropped.length === grid.width) return undefined;

    await finish(loaded, guesses, dropped);
    const columns = guesses.flatMap(({ reading, context }, index): PieceColumn[] => {
      const format = isFigure(reading) ? (reading.format ?? sheet.columns?.[index]?.format) : undefined;
      const unread = unreadCount(odd.get(index)) + (sheet.columns?.[index]?.uncomputed ?? 0);
      return dropped.includes(index)
        ? []
        : [{ name: context.name, type: reading.type, format, empty: reading === EMPTY, unread }];
    });
    const { encoding, separator, hiddenSheets } = sheet;
    const proved = habitsOf(guesses);
    const flagged = (flag: number): SomeRows[] => odd.get(flag)?.cells ?? [];
    return {
      table,
      columns,
      sheet: sheet.caption ?? sheet.name,
      title: layout.title,
      trace: traced ? { layout, grid, ...fates } : undefined,
      found: {
        encoding,
        separator,
        hiddenSheets,
        headerRow: layout.headerRow,
        habits: { ...habits, ...proved },
        proved,
        aside,
      },
      notes: [
        ...(sheet.notes ?? []),
        ...flagged(GARBLED).map((rows) => msg("rows-garbled", rows)),
        ...layout.notes,
        ...nameNotes(names, layout.headerRow === 0 ? undefined : layout.names, dropped),
        ...notes,
        ...flagged(UNEVEN).map((rows) => msg("rows-uneven", rows)),
        ...columnNotes(guesses, odd),
      ],
    };
  }
}

/**
 * Makes a typed table of a sheet, or nothing if it has no data. Types are guessed from the first rows and checked on
 * all of them in the pass that stores them, so a file is read again only when a later cell proves a guess wrong.
 */
export async function loadSheet(job: SheetJob): Promise<SheetPiece | undefined> {
  const { shop, sheet, table } = job;
  const layout = layoutOf(sheet, job.options);
  if (layout.names.length === 0) return undefined;
  let failure: unknown;
  for await (const grid of sheet.grids(layout.skip)) {
    try {
      const piece = await loadGrid(job, layout, grid);
      if (!piece) await shop.run(`drop table ${table}`);
      return piece;
    } catch (error) {
      if (!/CSV|JSON|Parquet|Thrift|TProtocol|^Invalid (Input )?Error/i.test((error as Error).message)) throw error;
      failure = error;
    }
  }
  throw unreadable(failure, sheet.readings ? "Parquet" : "CSV/JSON");
}
