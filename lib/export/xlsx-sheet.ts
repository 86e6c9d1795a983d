import { appError } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { formatDuration } from "@/lib/present/format";
import { msg } from "@/lib/present/messages";
import type { ResultColumn } from "@/lib/results/result";
import type { Batches } from "./csv";
import { escapeXml, FIRST_FORMAT_STYLE, HEADING_STYLE, SPREADSHEET, XML_HEAD } from "./xlsx-parts";

const MOST_CELL_LETTERS = 32_767;
/** Excel keeps 15 digits, so a longer whole number, usually an identifier, is written as text. */
const LEAST_INEXACT = 1e15;
const DAY = 86_400_000;
const UNIX_EPOCH_DAY = 25_569;
/** Excel believes in 29 February 1900, so earlier days have no sound number. */
const FIRST_SOUND_DAY = 61;

function numberFormat({ type, format, fn, grain }: ResultColumn): string {
  if (type === "date") return grain === "month" ? "yyyy-mm" : "yyyy-mm-dd";
  if (type === "datetime") return "yyyy-mm-dd hh:mm:ss";
  if (format?.style === "duration") return "[h]:mm:ss";
  if (format?.style === "percent") return "0.0%";
  if (format?.style === "currency") return `"${format.symbol.replaceAll('"', "")}"#,##0.00`;
  if (type === "integer") return fn ? "#,##0" : "0";
  return "General";
}

export function numberFormats(columns: ResultColumn[]): string[] {
  return unique(columns.map(numberFormat));
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** An inline string is never read as a formula. */
function textXml(text: string, column: string): string {
  if (text.length > MOST_CELL_LETTERS)
    throw appError(422, msg("xlsx-text-too-long", { column, most: MOST_CELL_LETTERS }));
  return `t="inlineStr"><is><t xml:space="preserve">${escapeXml(text)}</t></is></c>`;
}

/** Writes a cell's XML from after its address. */
function cellWriter(column: ResultColumn, style: number): (cell: NonNullable<Cell>) => string {
  const { type, name, format } = column;
  return (cell) => {
    if (typeof cell === "boolean") return `t="b"><v>${Number(cell)}</v></c>`;
    if (typeof cell === "number" && format?.style === "duration")
      // Excel shows a negative time as ####.
      return cell < 0 ? textXml(formatDuration(cell), name) : `s="${style}"><v>${(cell * 1000) / DAY}</v></c>`;
    if (typeof cell === "number" && (type !== "integer" || Math.abs(cell) < LEAST_INEXACT))
      return `s="${style}"><v>${cell}</v></c>`;
    if (type === "date" || type === "datetime") {
      const day = Date.parse(type === "date" ? String(cell) : `${cell}Z`) / DAY + UNIX_EPOCH_DAY;
      if (day >= FIRST_SOUND_DAY) return `s="${style}"><v>${day}</v></c>`;
    }
    return textXml(String(cell), name);
  };
}

function sheetHead(columns: ResultColumn[], sample: Cell[][]): string {
  // A Chinese character is about as wide as its three bytes.
  const size = (cell?: Cell): number =>
    typeof cell === "number" ? cell.toFixed(2).length + 3 : Buffer.byteLength(String(cell));
  const widths = columns.map(({ name }, at) => {
    const width = Math.max(size(name), ...sample.slice(0, 100).map((row) => size(row[at])));
    return `<col min="${at + 1}" max="${at + 1}" width="${Math.min(50, width + 2)}" customWidth="1"/>`;
  });
  const headings = columns.map(
    ({ name }, at) => `<c r="${columnLetters(at)}1" s="${HEADING_STYLE}" ${textXml(name, name)}`,
  );
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `${XML_HEAD}<worksheet ${SPREADSHEET}><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData><row r="1">${headings.join("")}</row>`;
}

/** A sheet's XML, a batch of rows at a time. The first piece comes only with the first rows. */
export async function* sheetXml(columns: ResultColumn[], batches: Batches): AsyncGenerator<string> {
  const formats = numberFormats(columns);
  const writers = columns.map((column, at) => ({
    letters: columnLetters(at),
    write: cellWriter(column, FIRST_FORMAT_STYLE + formats.indexOf(numberFormat(column))),
  }));
  let line = 1;
  for await (const rows of batches) {
    if (rows.length === 0) continue;
    let xml = line === 1 ? sheetHead(columns, rows) : "";
    for (const row of rows) {
      xml += `<row r="${++line}">`;
      writers.forEach(({ letters, write }, at) => {
        const cell = row[at] ?? null;
        if (cell !== null) xml += `<c r="${letters}${line}" ${write(cell)}`;
      });
      xml += "</row>";
    }
    yield xml;
  }
  yield `${line === 1 ? sheetHead(columns, []) : ""}</sheetData></worksheet>`;
}
