import { type PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { ResultColumn } from "@/lib/results/result";
import type { Batches } from "./csv";
import { download } from "./download";
import { sheetPath, workbookParts, XLSX_TYPE, XML_HEAD } from "./xlsx-parts";
import { numberFormats, type Sheet, sheetXml } from "./xlsx-sheet";

export const MOST_SHEET_ROWS = 2 ** 20 - 1;

// The spreadsheet libraries hold a whole sheet in memory, or ignore a slow reader; a zip stream does neither.
async function* workbookChunks(sheets: Sheet[]): AsyncGenerator<Uint8Array> {
  const formats = numberFormats(sheets.flatMap(({ columns }) => columns));
  const pieces = sheets.map((sheet) => sheetXml(sheet, formats));
  const first = await pieces[0]?.next();
  const streams = pieces.map((each) => Readable.from(each, { objectMode: false }));
  streams[0]?.unshift(first?.value);
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const names = sheets.map(({ name }) => name);
  for (const [path, xml] of Object.entries(workbookParts(names, formats))) {
    zip.addReadStream(Readable.from([XML_HEAD + xml], { objectMode: false }), path);
  }
  for (const [at, stream] of streams.entries()) {
    stream.on("error", (error) => output.destroy(error));
    zip.addReadStream(stream, `xl/${sheetPath(at)}`, { compressionLevel: 2 });
  }
  zip.end();
  try {
    yield* output;
  } finally {
    for (const stream of streams) stream.destroy();
  }
}

/** Streams sheets as a workbook called `name`.xlsx, with real numbers and dates. */
export function workbookResponse(name: string, sheets: Sheet[]): Promise<Response> {
  return download({ name, extension: "xlsx", type: XLSX_TYPE }, workbookChunks(sheets));
}

export function xlsxResponse(
  name: string,
  columns: ResultColumn[],
  batches: Batches,
  rowCount: number,
  totals: Pick<Sheet, "totals" | "subtotals"> = {},
): Promise<Response> {
  if (rowCount + Number(Boolean(totals.totals)) > MOST_SHEET_ROWS)
    throw appError(422, msg("xlsx-too-many-rows", { rows: rowCount, most: MOST_SHEET_ROWS }));
  return workbookResponse(name, [{ name: "Sheet1", columns, batches, ...totals }]);
}
