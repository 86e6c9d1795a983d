import { type PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";
import { appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import type { ResultColumn } from "@/lib/results/result";
import type { Batches } from "./csv";
import { download } from "./download";
import { SHEET_PATH, workbookParts, XLSX_TYPE, XML_HEAD } from "./xlsx-parts";
import { numberFormats, sheetXml } from "./xlsx-sheet";

const MOST_ROWS = 2 ** 20 - 1;

// The spreadsheet libraries hold a whole sheet in memory, or ignore a slow reader; a zip stream does neither.
async function* workbookChunks(columns: ResultColumn[], batches: Batches): AsyncGenerator<Uint8Array> {
  const pieces = sheetXml(columns, batches);
  const first = await pieces.next();
  const sheet = Readable.from(pieces, { objectMode: false });
  sheet.unshift(first.value);
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  sheet.on("error", (error) => output.destroy(error));
  for (const [path, xml] of Object.entries(workbookParts(numberFormats(columns)))) {
    zip.addReadStream(Readable.from([XML_HEAD + xml], { objectMode: false }), path);
  }
  zip.addReadStream(sheet, SHEET_PATH, { compressionLevel: 2 });
  zip.end();
  try {
    yield* output;
  } finally {
    sheet.destroy();
  }
}

/** Streams rows as a workbook called `name`.xlsx, with real numbers and dates. */
export function xlsxResponse(
  name: string,
  columns: ResultColumn[],
  batches: Batches,
  rowCount: number,
): Promise<Response> {
  if (rowCount > MOST_ROWS) throw appError(422, msg("xlsx-too-many-rows", { rows: rowCount, most: MOST_ROWS }));
  return download({ name, extension: "xlsx", type: XLSX_TYPE }, workbookChunks(columns, batches));
}
