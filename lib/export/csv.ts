import type { Cell } from "@/lib/engines/engine";
import { type ExportColumn, headingLine, rowLines } from "./delimited";
import { download } from "./download";

export type Batches = AsyncIterable<Cell[][]> | Iterable<Cell[][]>;

async function* csvChunks(columns: ExportColumn[], batches: Batches, totals?: Cell[]): AsyncGenerator<Uint8Array> {
  // Without the byte order mark, Excel reads UTF-8 in the system's code page.
  let head = `\uFEFF${headingLine(columns, ",")}`;
  for await (const rows of batches) {
    yield Buffer.from(head + rowLines(columns, rows, ","));
    head = "";
  }
  if (head || totals) yield Buffer.from(head + rowLines(columns, totals ? [totals] : [], ","));
}

/** Streams rows as a CSV file called `name`.csv. */
export function csvResponse(
  name: string,
  columns: ExportColumn[],
  batches: Batches,
  totals?: Cell[],
): Promise<Response> {
  return download({ name, extension: "csv", type: "text/csv; charset=utf-8" }, csvChunks(columns, batches, totals));
}
