import { type Range, utils, type WorkBook } from "@e965/xlsx";
import { Parser } from "htmlparser2";

/** `busy` has, for each column, the last row that a cell from above reaches. */
type Table = {
  rows: string[][];
  merges: Range[];
  busy: number[];
  column: number;
  cell?: { column: number; text: string };
};

/** As browsers limit them. */
const MOST_SPANS = { colspan: 1000, rowspan: 65_534 };

function openCell(table: Table, attributes: Record<string, string>): void {
  const span = (name: keyof typeof MOST_SPANS): number =>
    Math.min(MOST_SPANS[name], Math.max(1, Number.parseInt(attributes[name] ?? "", 10) || 1));
  if (table.rows.length === 0) table.rows.push([]);
  const row = table.rows.length - 1;
  while ((table.busy[table.column] ?? -1) >= row) table.column++;
  const end = { r: row + span("rowspan") - 1, c: table.column + span("colspan") - 1 };
  if (end.r > row) table.merges.push({ s: { r: row, c: table.column }, e: end });
  table.cell = { column: table.column, text: "" };
  while (table.column <= end.c) table.busy[table.column++] = end.r;
}

function closeCell(table: Table): void {
  const [row, text] = [table.rows.at(-1), table.cell?.text.trim()];
  if (row && table.cell && text) row[table.cell.column] = text;
  table.cell = undefined;
}

/** A sheet for each table of a page, with every cell as text. SheetJS's own reader needs end tags that HTML does not. */
export function htmlTables(html: string): WorkBook {
  const book = utils.book_new();
  const open: Table[] = [];
  let unseen = false;
  const write = (text: string): void => {
    const cell = open.at(-1)?.cell;
    if (cell && !unseen) cell.text += text;
  };
  new Parser({
    onopentag(tag, attributes) {
      const table = open.at(-1);
      unseen = tag === "script" || tag === "style";
      if (tag === "table") open.push({ rows: [], merges: [], busy: [], column: 0 });
      if (tag === "tr" && table?.rows.push([])) table.column = 0;
      if ((tag === "td" || tag === "th") && table) {
        closeCell(table);
        openCell(table, attributes);
      }
      if (tag === "br" || tag === "p" || tag === "div") write("\n");
    },
    ontext: (text) => write(text.replace(/[ \t\r\n]+/g, " ")),
    onclosetag(tag) {
      const table = open.at(-1);
      unseen = false;
      if (table && /^(td|th|tr|table)$/.test(tag)) closeCell(table);
      if (tag !== "table" || !open.pop()?.rows.some((row) => row.length > 0) || !table) return;
      utils.book_append_sheet(book, { ...utils.aoa_to_sheet(table.rows, { dense: true }), "!merges": table.merges });
    },
  }).end(html);
  return book;
}
