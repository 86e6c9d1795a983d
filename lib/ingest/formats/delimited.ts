import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { isAppError } from "@/lib/base/errors";
import { commonest, range, unique } from "@/lib/base/lists";
import { msg } from "@/lib/present/messages";
import { quoteText } from "@/lib/sql/quote";
import { filledCount, type Row, usedLength } from "../layout/cell-kind";
import { checkWidth } from "../limits";
import type { ReadOptions } from "../recipe";
import type { Workshop } from "../workshop";
import { asUtf8, readText, UTF8 } from "./decode";
import { findDialect } from "./dialect";
import { type Dialect, looseRows, readRecords, SPACES, wholeLines } from "./records";
import { writeRows } from "./rows-file";
import { cellName, type Grid, headLength, type Sheet, TAIL_ROWS } from "./sheet";
import { withoutStrayQuotes } from "./stray-quotes";

/** `sample` is the start of the text. */
type TextFile = { path: string; encoding: string; sample: string };

const TAIL_BYTES = 16_384;
const SPARE_COLUMNS = 20;

/** Gives the file's rows to `use`, and once more without stray quotes if one is never closed. */
async function withRecords<T>(
  { path, encoding }: TextFile,
  dialect: Dialect,
  width: number | undefined,
  use: (batches: AsyncIterable<Row[]>) => Promise<T>,
): Promise<T> {
  const lines = (): AsyncIterable<string> => wholeLines(readText(path, encoding));
  try {
    return await use(readRecords(lines(), dialect, width));
  } catch (error) {
    if (!width || !isAppError(error) || !/^(unclosed-quote|row-too-long)$/.test(error.detail.code)) throw error;
    return use(readRecords(withoutStrayQuotes(lines(), dialect, width), dialect, width));
  }
}

async function readHead(batches: AsyncIterable<Row[]>): Promise<Row[]> {
  const head: Row[] = [];
  let width = 1;
  for await (const batch of batches) {
    for (const row of batch) {
      width = Math.max(width, usedLength(row));
      checkWidth(width);
      if (head.push(row) >= headLength(width)) return head;
    }
  }
  return head;
}

/** The last rows, read from the middle of a line, which is dropped. */
async function readTail({ path, encoding }: TextFile, dialect: Dialect): Promise<Row[]> {
  const start = Math.max(0, Math.floor((await stat(path)).size / 4) * 4 - TAIL_BYTES);
  const lines = (await text(readText(path, encoding, start))).replace(/^.*/, "");
  return looseRows(lines, dialect).slice(-TAIL_ROWS);
}

/** DuckDB skips blank lines, which would shift row numbers, and is stricter about quotes than people are. */
function suitsDuckDB({ sample }: TextFile, { separator, escaper }: Dialect, body: Row[]): boolean {
  const filled = body.slice(
    0,
    body.findLastIndex((row) => filledCount(row) > 0),
  );
  const spacedQuotes = sample.includes(`${separator} "`) || sample.includes(`${separator}  `);
  return (
    separator !== SPACES &&
    escaper === '"' &&
    !(spacedQuotes && sample.includes('"')) &&
    filled.every((row) => row.length > 1 || row[0] !== "")
  );
}

/**
 * What ends the rows, escaped for DuckDB, if they all end alike. Left to itself it takes the first line break, even one
 * inside a cell, and then passes over rows that end otherwise without a word.
 */
function lineEndOf(sample: string, { separator }: Dialect): string | undefined {
  const unquoted = sample
    .trimEnd()
    .replaceAll(separator, ",")
    .replace(/(?<=^|[,\r\n])("[^"]*("|$))+/g, "x");
  const [end, ...others] = unique(unquoted.match(/\r\n?|\n/g) ?? []);
  return others.length === 0 ? end?.replace("\r", "\\r").replace("\n", "\\n") : undefined;
}

type Marks = { separator: string; lineEnd: string };

function directGrid(path: string, { separator, lineEnd }: Marks, skip: number, width: number, body: Row[]): Grid {
  // DuckDB can't pad short rows in parallel where cells hold line breaks.
  const padded = !body.some((row) => row.some((cell) => /[\r\n]/.test(cell)));
  const columns = range(width).map((column) => `${cellName(column)}: 'varchar'`);
  const options = `auto_detect = false, header = false, compression = 'none', delim = ${quoteText(separator)}, quote = '"', escape = '"',
    new_line = '${lineEnd}', skip = ${skip}, columns = {${columns}}, null_padding = ${padded}, nullstr = '\u0002'`;
  return { sql: `read_csv(${quoteText(path)}, ${options})`, width, ragged: true };
}

export async function openDelimited(shop: Workshop, file: TextFile, options: ReadOptions): Promise<Sheet> {
  const { path, encoding, sample } = file;
  // Excel's way of naming the separator.
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(sample)?.[1];
  const dialect = findDialect(sample, options.separator ?? declared);
  const likelyWidth = commonest(sample.split(/[\r\n]+/, 100).map((line) => line.split(dialect.separator).length));
  const head = await withRecords(file, dialect, likelyWidth, readHead);
  const lineEnd = lineEndOf(sample, dialect);
  if (declared) head[0] = [];
  const used = Math.max(1, ...head.map(usedLength));
  return {
    name: "",
    head,
    tail: head.length >= headLength(used) ? await readTail(file, dialect) : undefined,
    encoding,
    separator: dialect.separator,
    notes: /^UTF/i.test(encoding) || options.encoding ? [] : [msg("encoding-guessed", { encoding })],
    async *grids(skip) {
      const body = head.slice(skip);
      const width = Math.max(used, ...body.map((row) => row.length));
      if (lineEnd && width <= used + SPARE_COLUMNS && suitsDuckDB(file, dialect, body)) {
        yield {
          ...directGrid(await asUtf8(shop, path, encoding), { ...dialect, lineEnd }, skip, width, body),
          decoded: encoding !== UTF8,
        };
      }
      const usual = commonest(body.map((row) => Math.max(1, row.length)));
      const rows = await withRecords(file, dialect, usual, (batches) => writeRows(shop, batches, used));
      yield { ...rows.grid(skip), ragged: true, decoded: true };
    },
  };
}
