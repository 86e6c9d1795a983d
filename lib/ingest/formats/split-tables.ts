import { Readable } from "node:stream";
import { range, sumOf } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import { filledCount, type Row } from "../layout/cell-kind";
import { tableColumns } from "../layout/side-by-side";
import { tableStarts } from "../layout/table-starts";
import type { Workshop } from "../workshop";
import { writeRows } from "./rows-file";
import { cellName, type Sheet } from "./sheet";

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
  return { ...sheet, head, formats: undefined, grids: end === undefined ? sheet.grids : grids };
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
  return { ...sheet, head, formats: sheet.formats?.slice(start, end), grids };
}

type Split = { parts: Sheet[]; notes: Message[] };

function splitDown(shop: Workshop, sheet: Sheet): Split {
  const starts = tableStarts(sheet.head);
  if (starts.length < 2) return { parts: [sheet], notes: [] };
  const parts = starts.map((start, at) => rowsOf(shop, sheet, start, starts[at + 1]));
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

/** A sheet for each table, where several stand one below the other or side by side. */
export function splitTables(shop: Workshop, sheet: Sheet): Sheet[] {
  if (sheet.names) return [sheet];
  const down = splitDown(shop, sheet);
  const across = down.parts.map(splitAcross);
  const parts = across.flatMap((split) => split.parts);
  if (parts.length < 2) return [sheet];
  const notes = [sheet, down, ...across].flatMap((each) => each.notes ?? []);
  // A small summary above or beside the data is not what the file is about.
  const sizes = parts.map(({ head }) => sumOf(head, filledCount));
  const main = sizes.findIndex((size) => size * 5 >= Math.max(...sizes));
  return [...parts.splice(main, 1), ...parts].map((part, at) =>
    at === 0 ? { ...part, notes } : { ...part, notes: [], name: `${sheet.name}/${at + 1}` },
  );
}
