import { best } from "@/lib/base/lists";
import type { NumberFormat } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import type { Row } from "../../layout/cell-kind";
import { checkWidth } from "../../limits";
import { RowTally } from "../../row-tally";
import type { Workshop } from "../../workshop";
import { writeRows } from "../rows-file";
import { onlyGrid, type Sheet } from "../sheet";
import { type Archive, type Attributes, xmlParser } from "./archive";
import { columnOf, mergeFiller, readMerges } from "./merges";
import { type DateSystem, numberText, type Style } from "./styles";

type Book = { archive: Archive; strings: string[]; styles: Style[]; system: DateSystem };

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

export async function openWorksheet(shop: Workshop, book: Book, name: string, part: string): Promise<Sheet> {
  const fillMerged = mergeFiller(await readMerges(book.archive, part));
  const [merged, uncomputed] = [new RowTally(), new RowTally()];
  /** For each column, how many of its numbers have each format. */
  const formats: Map<NumberFormat | undefined, number>[] = [];
  const batch: Row[] = [];
  let [rowNumber, emitted, column] = [0, 0, -1];
  let row: Row = [];
  let cell: Attributes = {};
  let value = "";
  let [reading, formula, phonetic] = [false, false, false];

  function endCell(): void {
    if (value === "" && formula && cell.t !== "str") uncomputed.add(rowNumber);
    const text = value && cellText(book, cell, value);
    if (text === "") return;
    while (row.length < column) row.push("");
    row[column] = text;
    if ((cell.t ?? "n") !== "n") return;
    const { format } = book.styles[Number(cell.s)] ?? PLAIN;
    const counts = formats[column] ?? new Map();
    formats[column] = counts.set(format, (counts.get(format) ?? 0) + 1);
  }
  function endRow(): void {
    if (row.length === 0) return;
    checkWidth(row.length);
    if (fillMerged(row, rowNumber)) merged.add(rowNumber);
    for (; emitted < Math.min(rowNumber, MOST_ROWS) - 1; emitted++) batch.push([]);
    batch.push(row);
    emitted++;
  }
  const parser = xmlParser({
    open(tag, attributes) {
      if (tag === "c") {
        [cell, value, formula] = [attributes, "", false];
        column = attributes.r ? columnOf(attributes.r.slice(0, 4)) : column + 1;
      } else if (tag === "v" || tag === "t") reading = !phonetic;
      else if (tag === "f") formula = true;
      else if (tag === "rPh") phonetic = true;
      else if (tag === "row") [row, column, rowNumber] = [[], -1, Number(attributes.r ?? rowNumber + 1)];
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

  const { head, grid } = await writeRows(shop, batches());
  return {
    name,
    head,
    grids: onlyGrid(grid),
    formats: Array.from(formats, (counts) => best([...(counts ?? [])], ([, times]) => times)?.[0]),
    habits: { decimal: "." },
    notes: [
      ...(merged.count > 0 ? [msg("merged-cells", merged.summary())] : []),
      ...(uncomputed.count > 0 ? [msg("formulas-uncomputed", uncomputed.summary())] : []),
    ],
  };
}
