import { appError } from "@/lib/base/errors";
import { unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { DAY } from "@/lib/plan/periods";
import { isAmount } from "@/lib/present/cell-texts";
import { formatDuration } from "@/lib/present/format";
import { msg } from "@/lib/present/messages";
import type { ResultColumn } from "@/lib/results/result";
import type { Batches } from "./csv";
import { escapeXml, FIRST_FORMAT_STYLE, SPREADSHEET, STYLES, XML_HEAD } from "./xlsx-parts";

const MOST_CELL_LETTERS = 32_767;
/** Excel keeps 15 digits, so a longer whole number, usually an identifier, is written as text. */
const LEAST_INEXACT = 1e15;
const UNIX_EPOCH_DAY = 25_569;
/** Excel believes in 29 February 1900, so earlier days have no sound number. */
const FIRST_SOUND_DAY = 61;

/** A row of text in a sheet's first column. `link` names a sheet. */
export type Line = { text: string; style?: keyof typeof STYLES; link?: string };
/** `totals` follows the rows, in bold, as are those of the rows that are `subtotals`. */
export type Sheet = {
  name: string;
  above?: Line[];
  columns: ResultColumn[];
  batches: Batches;
  totals?: Cell[];
  subtotals?: Cell[][];
};

function numberFormat({ type, format, fn, grain }: ResultColumn): string {
  if (type === "date") return grain === "month" ? "yyyy-mm" : "yyyy-mm-dd";
  if (type === "datetime") return "yyyy-mm-dd hh:mm:ss";
  if (format?.style === "duration") return "[h]:mm:ss";
  if (format?.style === "percent") return "0.0%";
  if (format?.style === "hundredths") return '0.0"%"';
  if (format?.style === "currency") return `"${format.symbol.replaceAll('"', "")}"#,##0.00`;
  if (type === "integer") return fn ? "#,##0" : "0";
  return fn ? "#,##0.00" : "General";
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
function cellWriter(column: ResultColumn, style: number, bold: boolean): (cell: NonNullable<Cell>) => string {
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
    return (bold ? `s="${STYLES.heading}" ` : "") + textXml(String(cell), name);
  };
}

function sheetHead({ columns, above = [] }: Sheet, sample: Cell[][]): string {
  // A Chinese character is about as wide as its three bytes.
  const size = (cell?: Cell): number =>
    typeof cell === "number" ? cell.toFixed(2).length + 3 : Buffer.byteLength(String(cell));
  const widths = columns.map(({ name }, at) => {
    const width = Math.max(size(name), ...sample.slice(0, 100).map((row) => size(row[at])));
    return `<col min="${at + 1}" max="${at + 1}" width="${Math.min(50, width + 2)}" customWidth="1"/>`;
  });
  const lines = above.map(
    ({ text, style }, at) =>
      `<row r="${at + 1}"><c r="A${at + 1}" s="${style ? STYLES[style] : 0}" ${textXml(text, "A")}</row>`,
  );
  const start = `${XML_HEAD}<worksheet ${SPREADSHEET}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>`;
  if (columns.length === 0) return `${start}<sheetData>${lines.join("")}`;
  const line = above.length + 1;
  const headings = columns.map((column, at) => {
    const style = isAmount(column) ? STYLES.numberHeading : STYLES.heading;
    return `<c r="${columnLetters(at)}${line}" s="${style}" ${textXml(column.name, column.name)}`;
  });
  const frozen = `<pane ySplit="${line}" topLeftCell="A${line + 1}" activePane="bottomLeft" state="frozen"/>`;
  return `${start}<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData>${lines.join("")}<row r="${line}">${headings.join("")}</row>`;
}

function sheetEnd({ above = [] }: Sheet): string {
  const links = above.flatMap(({ link }, at) =>
    link ? `<hyperlink ref="A${at + 1}" location="${escapeXml(`'${link.replaceAll("'", "''")}'!A1`)}"/>` : [],
  );
  return `</sheetData>${links.length > 0 ? `<hyperlinks>${links.join("")}</hyperlinks>` : ""}<pageSetup fitToHeight="0"/></worksheet>`;
}

/** A sheet's XML, a batch of rows at a time. The first piece comes only with the first rows. */
export async function* sheetXml(sheet: Sheet, formats: string[]): AsyncGenerator<string> {
  const { columns, batches, totals, above = [] } = sheet;
  let line = above.length + 1;
  function rowWriter(bold: boolean): (row: Cell[]) => string {
    const writers = columns.map((column, at) => ({
      letters: columnLetters(at),
      write: cellWriter(column, FIRST_FORMAT_STYLE + 2 * formats.indexOf(numberFormat(column)) + Number(bold), bold),
    }));
    return (row) => {
      let xml = `<row r="${++line}">`;
      writers.forEach(({ letters, write }, at) => {
        const cell = row[at] ?? null;
        if (cell !== null) xml += `<c r="${letters}${line}" ${write(cell)}`;
      });
      return `${xml}</row>`;
    };
  }
  const [plain, bold, subtotals] = [rowWriter(false), rowWriter(true), new Set(sheet.subtotals)];
  const write = (row: Cell[]): string => (subtotals.has(row) ? bold : plain)(row);
  let begun = false;
  for await (const rows of batches) {
    if (rows.length === 0) continue;
    yield (begun ? "" : sheetHead(sheet, rows)) + rows.map(write).join("");
    begun = true;
  }
  yield (begun ? "" : sheetHead(sheet, [])) + (totals ? bold(totals) : "") + sheetEnd(sheet);
}
