import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Row } from "../layout/cell-kind";
import { checkRowLength, MOST_ROW_BYTES } from "../limits";

/** `escaper` is what comes before a quote inside quotes. Without a `quote`, quotes are ordinary characters. */
export type Dialect = { separator: string; quote?: string; escaper?: string };
export const SPACES = " ";

function parserOptions({ separator, quote, escaper }: Dialect): Options {
  return {
    delimiter: separator === SPACES ? [" ", "\t"] : separator,
    record_delimiter: ["\r\r\n", "\r\n", "\n", "\r"],
    quote: quote ?? false,
    escape: escaper,
    ltrim: separator !== SPACES,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MOST_ROW_BYTES,
  };
}

/** Columns that are aligned with spaces have no empty cells, and their header is often a comment. */
function cellsOf(record: Row, { separator }: Dialect): Row {
  return separator === SPACES ? record.filter((cell, index) => cell !== "" && (cell !== "#" || index > 0)) : record;
}

/** Whether a quote that was never closed has drawn whole rows into a cell. */
export function swallowsRows(row: Row, { separator }: Dialect): boolean {
  return row.some(
    (cell) => cell.startsWith('"') && /[\r\n]/.test(cell) && cell.split(separator).length >= Math.max(2, row.length),
  );
}

/** The rows of a piece of text, without any that can't be parsed. */
export function looseRows(lines: string, dialect: Dialect, most?: number): Row[] {
  const options = { ...parserOptions(dialect), to: most, skip_records_with_error: true };
  return parseAll(unpadded(lines, dialect), options).map((row: Row) => cellsOf(row, dialect));
}

/** The text in pieces that end with a line. One that is too long is refused before any parser works through it. */
export async function* wholeLines(text: AsyncIterable<string>): AsyncIterable<string> {
  let [held, lines] = ["", 0];
  for await (const chunk of text) {
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.lastIndexOf("\r")) + 1;
    checkRowLength(held.length + (end > 0 ? chunk.search(/[\r\n]/) : chunk.length), lines + 1);
    if (end > 0) yield held + chunk.slice(0, end);
    held = (end > 0 ? "" : held) + chunk.slice(end);
    lines += chunk.match(/\r?\n|\r(?!$)/g)?.length ?? 0;
  }
  yield held;
}

/** Banks put a tab after a closing quote, to keep spreadsheets from retyping the cell. */
function unpadded(lines: string, { separator, quote }: Dialect): string {
  if (quote !== '"' || separator === SPACES) return lines;
  const padding = separator === "\t" ? /(?<!")((?:"")*") +(?=(.|$))/gm : /(?<!")((?:"")*")[ \t]+(?=(.|$))/gm;
  return lines.replace(padding, (all, quotes, next) => (next === "" || next === separator ? quotes : all));
}

/** The rows of a text that comes in whole lines, in batches. `width` is the usual number of cells, where it is known. */
export async function* readRecords(text: AsyncIterable<string>, dialect: Dialect, width = 1): AsyncIterable<Row[]> {
  const batch: Row[] = [];
  let rowNumber = -1;
  const parser = parse(parserOptions(dialect));
  const failure = new Promise<unknown>((resolve) => parser.on("error", resolve).on("end", resolve));
  parser.on("data", (record: Row) => {
    if (++rowNumber === 0) return;
    if (swallowsRows(record, dialect)) parser.destroy(badInput(msg("unclosed-quote", { row: rowNumber })));
    else batch.push(cellsOf(record, dialect));
  });
  // The parser makes a costly error object for each row that differs in length from its first, so it gets one of ours.
  parser.write(`${dialect.separator.repeat(width - 1)}\n`);
  for await (const chunk of text) {
    if (parser.destroyed) break;
    await Promise.race([new Promise((resolve) => parser.write(unpadded(chunk, dialect), resolve)), failure]);
    yield batch.splice(0);
  }
  parser.end();
  const error = await failure;
  if (error instanceof CsvError && error.code === "CSV_MAX_RECORD_SIZE") checkRowLength(Infinity, rowNumber + 1);
  if (error) throw error instanceof CsvError ? badInput(msg("unclosed-quote", { row: rowNumber + 1 })) : error;
  yield batch;
}
