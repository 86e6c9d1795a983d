import { Readable } from "node:stream";
import { count, range, sumOf } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import { filledCount, type Row } from "../layout/cell-kind";
import { tableColumns } from "../layout/side-by-side";
import { tableStarts } from "../layout/table-starts";
import type { Workshop } from "../workshop";
import { writeRows } from "./rows-file";
import { cellName, type Sheet } from "./sheet";

const OPENING_ROWS = 60;

/** A sheet's later tables are named "Sheet/2" and so on; a workbook allows no slash in a name. */
export function wholeSheetName(name: string): string {
  return name.replace(/\/\d+$/, "");
}

/** The sheet's rows from `start` to before `end`. They keep their numbers. */
function rowsOf(shop: Workshop, sheet: Sheet, start: number, end?: number): Sheet {
  const head = sheet.head.slice(0, end).map((row, index): Row => (index < start ? [] : row));
  async function* grids(skip: number): ReturnType<Sheet["grids"]> {
    yield (await writeRows(shop, Readable.from([head]))).grid(skip);
  }
  // A column's usual number format may be that of another table.
  return {
    ...sheet,
    head,
    columns: sheet.columns?.map(({ format, ...facts }) => facts),
    ...(end !== undefined && { grids, tail: undefined }),
  };
}

function columnsOf(sheet: Sheet, start: number, end?: number): Sheet {
  async function* grids(skip: number): ReturnType<Sheet["grids"]> {
    for await (const { sql, width: whole, decoded } of sheet.grids(skip)) {
      const width = (end ?? whole) - start;
      const cells = range(width).map((column) => `${cellName(start + column)} as ${cellName(column)}`);
      yield { sql: `(select ${cells} from ${sql})`, width, decoded };
    }
  }
  const head = sheet.head.map((row) => row.slice(start, end));
  return { ...sheet, head, tail: undefined, columns: sheet.columns?.slice(start, end), grids };
}

type Split = { parts: Sheet[]; notes: Message[] };

function splitDown(shop: Workshop, sheet: Sheet, whole: boolean): Split {
  // Blocks past the head would run on in the last one, under its title.
  const starts = tableStarts(sheet.head, !whole && !sheet.tail);
  if (starts.length < 2) return { parts: [sheet], notes: [] };
  const parts = starts.map(({ row, caption }, at) => ({ ...rowsOf(shop, sheet, row, starts[at + 1]?.row), caption }));
  const rows = parts.map(({ head }) => head.findIndex((row) => filledCount(row) > 0) + 1);
  return { parts, notes: [msg("several-tables", { rows })] };
}

function splitAcross(sheet: Sheet): Split {
  const starts = tableColumns(sheet.head);
  if (starts.length < 2) return { parts: [sheet], notes: [] };
  return {
    parts: starts.map((start, at) => columnsOf(sheet, start, starts[at + 1])),
    notes: [msg("tables-side-by-side", { places: starts.map((start) => start + 1) })],
  };
}

/** Tables in the last rows of a long sheet, such as a summary. Their rows are numbered from their own first. */
function splitEnd(shop: Workshop, sheet: Sheet): Split {
  if (!sheet.tail) return { parts: [sheet], notes: [] };
  const first = sheet.head.findIndex(filledCount);
  const opening = sheet.head.slice(first, first + OPENING_ROWS);
  const rows = [...opening, ...sheet.tail];
  const known = new Set(sheet.head.map((row) => row.join()));
  const isNew = (start: number): boolean =>
    !known.has(
      rows
        .slice(start)
        .find((row) => filledCount(row) > 1)
        ?.join() ?? "",
    );
  const starts = tableStarts(rows, false).flatMap(({ row }) => (row > opening.length + 1 && isNew(row) ? row : []));
  if (starts.length === 0) return { parts: [sheet], notes: [] };
  const below = starts.map((start, at) => {
    const head = rows.slice(start, starts[at + 1]);
    return rowsOf(shop, { ...sheet, head }, 0, head.length);
  });
  const foreignRows = count(rows.slice(starts[0]), filledCount);
  return { parts: [{ ...sheet, foreignRows }, ...below], notes: [msg("table-below", {})] };
}

/** A sheet for each table, where several stand one below the other or side by side. `whole` keeps like blocks together. */
export function splitTables(shop: Workshop, sheet: Sheet, whole = false): Sheet[] {
  if (sheet.names) return [sheet];
  const down = splitDown(shop, sheet, whole);
  const across = down.parts.map(splitAcross);
  const ends = across.flatMap((split) => split.parts).map((part) => splitEnd(shop, part));
  const parts = ends.flatMap((split) => split.parts);
  if (parts.length < 2) return [sheet];
  const notes = [sheet, down, ...across, ...ends].flatMap((each) => each.notes ?? []);
  // A small summary above or beside the data is not what the file is about.
  const sizes = parts.map(({ head }) => sumOf(head, filledCount));
  const main = sizes.findIndex((size) => size * 5 >= Math.max(...sizes));
  // The sheet's own name is kept for its blocks read as one, which is how a stored recipe may have them.
  const titled = parts.some(({ caption }) => caption);
  return [...parts.splice(main, 1), ...parts].map((part, at) => ({
    ...part,
    notes: at === 0 ? notes : [],
    name: at === 0 && !titled ? sheet.name : `${sheet.name}/${at + 1}`,
  }));
}
