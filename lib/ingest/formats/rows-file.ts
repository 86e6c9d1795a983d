import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { range } from "@/lib/base/lists";
import { quoteText } from "@/lib/sql/quote";
import { type Row, usedLength } from "../layout/cell-kind";
import { checkRowLength, checkWidth, MOST_ROW_BYTES } from "../limits";
import type { Workshop } from "../workshop";
import { cellName, type Grid, headLength, TAIL_ROWS } from "./sheet";

type RowsFile = { head: Row[]; tail?: Row[]; grid(skip: number): Grid };

/** Streams batches of rows into a scratch file that DuckDB reads in parallel, whatever the cells hold. */
export async function writeRows(shop: Workshop, batches: AsyncIterable<Row[]>, leastWidth = 0): Promise<RowsFile> {
  const path = shop.scratchFile();
  const head: Row[] = [];
  let tail: Row[] = [];
  let width = leastWidth;
  let written = 0;
  function line(row: Row): string {
    width = Math.max(width, usedLength(row));
    const kept = row.length > width ? row.slice(0, Math.max(width, 1)) : row;
    if (head.length === written && written < headLength(width)) head.push(kept);
    const cells = JSON.stringify(kept);
    checkRowLength(cells.length, ++written);
    return `{"n":${written},"r":${cells}}\n`;
  }
  async function* lines(): AsyncIterable<string> {
    for await (const batch of batches) {
      const text = batch.map(line).join("");
      checkWidth(width);
      tail = [...tail, ...batch.slice(-TAIL_ROWS)].slice(-TAIL_ROWS);
      yield text;
    }
  }
  await pipeline(lines(), createWriteStream(path), { signal: shop.signal });
  const cells = range(width).map((column) => `r[${column + 1}] as ${cellName(column)}`);
  const rows = `read_json(${quoteText(path)}, format = 'newline_delimited', columns = {n: 'bigint', r: 'varchar[]'}, maximum_object_size = ${MOST_ROW_BYTES})`;
  return {
    head,
    tail: written > head.length ? tail : undefined,
    grid: (skip) => ({ sql: `(select ${cells} from ${rows} where n > ${skip})`, width }),
  };
}
