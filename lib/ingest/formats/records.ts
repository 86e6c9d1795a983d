import { CsvError, type Options, parse } from "csv-parse";
import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { Row } from "../layout/cell-kind";
import { MOST_ROW_BYTES } from "../limits";

/** `escaper` is what comes before a quote inside quotes. Without a `quote`, quotes are ordinary characters. */
export type Dialect = { separator: string; quote?: string; escaper?: string };
export const SPACES = " ";

export function parserOptions({ separator, quote, escaper }: Dialect): Options {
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
export function cellsOf(record: Row, { separator }: Dialect): Row {
  return separator === SPACES ? record.filter((cell, index) => cell !== "" && (cell !== "#" || index > 0)) : record;
}

/** Whether a quote that was never closed has drawn whole rows into a cell. */
export function swallowsRows(row: Row, { separator }: Dialect): boolean {
  return row.some(
    (cell) => cell.startsWith('"') && /[\r\n]/.test(cell) && cell.split(separator).length >= Math.max(2, row.length),
  );
}

/** The rows of a text, in batches. `width` is the usual number of cells, where it is known. */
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
    await Promise.race([new Promise((resolve) => parser.write(chunk, resolve)), failure]);
    yield batch.splice(0);
  }
  parser.end();
  const error = await failure;
  if (error) throw error instanceof CsvError ? badInput(msg("unclosed-quote", { row: rowNumber + 1 })) : error;
  yield batch;
}
