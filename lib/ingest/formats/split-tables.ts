import { Readable } from "node:stream";
import { sum } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import { filledCount, type Row } from "../layout/cell-kind";
import { tableStarts } from "../layout/table-starts";
import type { Workshop } from "../workshop";
import { writeRows } from "./rows-file";
import type { Sheet } from "./sheet";

/** A sheet's later tables are named "Sheet/2" and so on; a workbook allows no slash in a name. */
export function wholeSheetName(name: string): string {
  return name.replace(/\/\d+$/, "");
}

/** A sheet for each table, where several stand one below the other. Rows keep their numbers. */
export function splitTables(shop: Workshop, sheet: Sheet): Sheet[] {
  const starts = sheet.names ? [] : tableStarts(sheet.head);
  if (starts.length < 2) return [sheet];
  const parts = starts.map((start, at): Sheet => {
    const end = starts[at + 1];
    const head = sheet.head.slice(0, end).map((row, index): Row => (index < start ? [] : row));
    async function* grids(skip: number): ReturnType<Sheet["grids"]> {
      yield (await writeRows(shop, Readable.from([head]))).grid(skip);
    }
    // A column's usual number format may be that of another table.
    return { ...sheet, head, formats: undefined, notes: [], grids: end === undefined ? sheet.grids : grids };
  });
  // A small summary above the data is not what the file is about.
  const sizes = parts.map(({ head }) => sum(head.map(filledCount)));
  const main = sizes.findIndex((size) => size * 5 >= Math.max(...sizes));
  const rows = parts.map(({ head }) => head.findIndex((row) => filledCount(row) > 0) + 1);
  const notes = [...(sheet.notes ?? []), msg("several-tables", { rows })];
  return [...parts.splice(main, 1), ...parts].map((part, at) =>
    at === 0 ? { ...part, notes } : { ...part, name: `${sheet.name}/${at + 1}` },
  );
}
