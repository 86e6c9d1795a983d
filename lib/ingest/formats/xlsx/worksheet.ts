import { best, unique } from "@/lib/base/lists";
import type { NumberFormat } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import type { Row } from "../../layout/cell-kind";
import { checkWidth } from "../../limits";
import { RowTally } from "../../row-tally";
import type { Workshop } from "../../workshop";
import type { Archive } from "../archive";
import { writeRows } from "../rows-file";
import { onlyGrid, type Sheet } from "../sheet";
import { columnOf, mergeFiller, readMerges } from "./merges";
import { type DateSystem, numberText, type Style } from "./styles";
import { type Attributes, isOn, xmlParser } from "./xml";

/** With `recalculates`, the workbook asks to be calculated when it is opened. */
type Book = { archive: Archive; strings: string[]; styles: Style[]; system: DateSystem; recalculates: boolean };

const MOST_ROWS = 2 ** 20;
const PLAIN: Style = {};

/** Characters that XML can't hold are written as _x000D_. */
export function unescapeText(text: string): string {
  return text.replace(/_x(00[01][\dA-F]|005F)_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function cellText(book: Book, { t: type = "n", s: style }: Attributes, value: string): string {
  if (type === "s") return book.strings[Number(value)] ?? "";
  if (type === "b") return value === "1" ? "true" : "false";
  return type === "n" ? numberText(value, book.styles[Number(style)] ?? PLAIN, book.system) : unescapeText(value);
}

/** What a column's numbers and formulas are like. */
type Tally = {
  formats: Map<NumberFormat | undefined, number>;
  pointed: boolean;
  uncomputed: number;
  zeros: number;
  computed: number;
};
/** Columns that one reading has shown to need more care in another. */
type Care = { signed: number[]; uncalculated: number[] };

const symbolOf = (format?: NumberFormat): string => (format?.style === "currency" ? format.symbol : "");

async function readCells(
  shop: Workshop,
  book: Book,
  part: string,
  care?: Care,
): Promise<{ sheet: Omit<Sheet, "name">; tallies: Tally[] }> {
  const fillMerged = mergeFiller(await readMerges(book.archive, part));
  const [merged, uncomputed, hidden] = [new RowTally(), new RowTally(), new RowTally()];
  const tallies: Tally[] = [];
  const batch: Row[] = [];
  let [rowNumber, emitted, column] = [0, 0, -1];
  let row: Row = [];
  let cell: Attributes = {};
  let value = "";
  let [reading, formula, stored, phonetic, hiding] = [false, false, false, false, false];

  function endCell(): void {
    if (value === "" && !formula) return;
    const tally = tallies[column] ?? { formats: new Map(), pointed: false, uncomputed: 0, zeros: 0, computed: 0 };
    tallies[column] = tally;
    if (formula) {
      // A formula may well give empty text, which is stored.
      if (care?.uncalculated.includes(column) || (value === "" && !(stored && cell.t === "str"))) {
        uncomputed.add(rowNumber);
        tally.uncomputed++;
        return;
      }
      tally[value === "0" ? "zeros" : "computed"]++;
    }
    const text = value && cellText(book, cell, value);
    if (text === "") return;
    while (row.length < column) row.push("");
    row[column] = text;
    if ((cell.t ?? "n") !== "n") return;
    const { format } = book.styles[Number(cell.s)] ?? PLAIN;
    tally.formats.set(format, (tally.formats.get(format) ?? 0) + 1);
    tally.pointed ||= text.includes(".");
    if (care?.signed.includes(column)) row[column] = symbolOf(format) + text;
  }
  function endRow(): void {
    if (row.length === 0) return;
    checkWidth(row.length);
    if (hiding) hidden.add(rowNumber);
    if (fillMerged(row, rowNumber)) merged.add(rowNumber);
    for (; emitted < Math.min(rowNumber, MOST_ROWS) - 1; emitted++) batch.push([]);
    batch.push(row);
    emitted++;
  }
  const parser = xmlParser({
    open(tag, attributes) {
      if (tag === "c") {
        [cell, value, formula, stored] = [attributes, "", false, false];
        column = attributes.r ? columnOf(attributes.r.slice(0, 4)) : column + 1;
      } else if (tag === "v" || tag === "t") [reading, stored] = [!phonetic, true];
      // Some programs write a value beside the text, and spreadsheets show the text.
      else if (tag === "is") value = "";
      else if (tag === "f") formula = true;
      else if (tag === "rPh") phonetic = true;
      else if (tag === "row") {
        [row, column, rowNumber] = [[], -1, Number(attributes.r ?? rowNumber + 1)];
        hiding = isOn(attributes.hidden);
      }
    },
    text(text) {
      if (reading) value += text;
    },
    close(tag) {
      reading = false;
      if (tag === "c") endCell();
      else if (tag === "row") endRow();
      else if (tag === "rPh") phonetic = false;
    },
  });
  async function* batches(): AsyncIterable<Row[]> {
    for await (const piece of book.archive.text(part)) {
      parser.write(piece);
      yield batch.splice(0);
    }
    parser.close();
  }

  const { grid, ...ends } = await writeRows(shop, batches());
  const columns = Array.from(tallies, (tally) => ({
    format: best([...(tally?.formats ?? [])], ([, times]) => times)?.[0],
    pointed: tally?.pointed,
    uncomputed: tally?.uncomputed,
  }));
  const notes = [
    merged.count > 0 && msg("merged-cells", merged.summary()),
    uncomputed.count > 0 && msg("formulas-uncomputed", uncomputed.summary()),
    hidden.count > 0 && msg("rows-hidden", hidden.summary()),
  ];
  return { sheet: { ...ends, grids: onlyGrid(grid), columns, notes: notes.filter((note) => note !== false) }, tallies };
}

export async function openWorksheet(shop: Workshop, book: Book, part: string): Promise<Omit<Sheet, "name">> {
  const { sheet, tallies } = await readCells(shop, book, part);
  const where = (test: (tally: Tally) => boolean): number[] => tallies.flatMap((tally, at) => (test(tally) ? at : []));
  // Where currencies differ, each amount keeps its sign, as in a text file.
  const signed = where(({ formats }) => unique([...formats.keys()].map(symbolOf).filter(Boolean)).length > 1);
  // A program that can't calculate stores 0 for each formula, and leaves the work to the spreadsheet.
  const uncalculated = where(({ zeros, computed }) => book.recalculates && zeros > 0 && computed === 0);
  if (signed.length + uncalculated.length === 0) return sheet;
  return (await readCells(shop, book, part, { signed, uncalculated })).sheet;
}
