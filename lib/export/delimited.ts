import type { NumberFormat } from "@/lib/datasets/dataset";
import type { Cell, ColumnType } from "@/lib/engines/engine";
import { formatDuration } from "@/lib/present/format";

// The browser uses this too, to copy a table.

export type ExportColumn = { name: string; type: ColumnType; format?: NumberFormat };

const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const HARMLESS = /^-(?:\d+(?:\.\d+)?)?$/;
/** Excel splits at semicolons or tabs in some regions, which would start a new cell, and perhaps a formula. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

function textField(text: string): string {
  const inert = FORMULA_START.test(text) && !HARMLESS.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function field(cell: Cell, { type, format }: Partial<ExportColumn> = {}): string {
  if (cell === null) return "";
  if (typeof cell === "number" && format?.style === "duration") return formatDuration(cell, 3);
  if (typeof cell !== "string") return String(cell);
  // Spreadsheets read a time only without its T.
  return textField(type === "datetime" ? cell.replace(/(?<=\d)T/, " ") : cell);
}

export function headingLine(columns: ExportColumn[], separator: string): string {
  return `${columns.map(({ name }) => textField(name)).join(separator)}\r\n`;
}

/** Lines for a spreadsheet, where text that looks like a formula stays text. */
export function rowLines(columns: ExportColumn[], rows: Cell[][], separator: string): string {
  let text = "";
  // An empty line would be skipped by most readers, and its row lost.
  for (const row of rows) text += `${row.map((cell, at) => field(cell, columns[at])).join(separator) || '""'}\r\n`;
  return text;
}
