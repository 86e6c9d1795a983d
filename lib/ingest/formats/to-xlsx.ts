import { CFB, type ParsingOptions, read, set_cptable, type WorkBook, write } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel";
import { htmlTables } from "./html-tables";
import { xmlParser } from "./xlsx/xml";

// This runs in a process of its own: see `convert-workbook.ts`.

/** Hidden rows come only with `cellStyles`. */
const OPTIONS: ParsingOptions = {
  dense: true,
  cellNF: true,
  cellStyles: true,
  cellText: false,
  cellHTML: false,
};
const MOST_REPEATS = 10_000;

/** SheetJS does not read which of an OpenDocument's sheets and rows are hidden. */
function markHidden(book: WorkBook, content: string): void {
  const hiding = new Set<string | undefined>();
  const sheets: { name?: string; Hidden: 0 | 1 }[] = [];
  let [style, row] = ["", 0];
  xmlParser({
    open(tag, attributes) {
      if (tag === "style") style = attributes["style:name"] ?? "";
      if (tag === "table-properties" && attributes["table:display"] === "false") hiding.add(style);
      if (tag === "table") {
        sheets.push({ name: attributes["table:name"], Hidden: hiding.has(attributes["table:style-name"]) ? 1 : 0 });
        row = 0;
      }
      if (tag !== "table-row") return;
      const repeats = Number(attributes["table:number-rows-repeated"] ?? 1);
      const sheet = book.Sheets[sheets.at(-1)?.name ?? ""];
      if (sheet && /collapse|filter/.test(attributes["table:visibility"] ?? "")) {
        sheet["!rows"] ??= [];
        for (let at = 0; at < Math.min(repeats, MOST_REPEATS); at++) sheet["!rows"][row + at] = { hidden: true };
      }
      row += repeats;
    },
  }).write(content);
  book.Workbook = { ...book.Workbook, Sheets: sheets };
}

function readOds(bytes: Buffer): WorkBook {
  const zip = CFB.read(bytes, { type: "buffer" });
  const content = Buffer.from(CFB.find(zip, "/content.xml").content).toString();
  // The format allows a file without styles, and a value without its text. SheetJS refuses one and drops the other.
  const spelled = content.replace(
    /(<table:table-cell [^<>]*value-type="(?!string)[^<>]*)\/>/g,
    "$1></table:table-cell>",
  );
  CFB.utils.cfb_add(zip, "/content.xml", Buffer.from(spelled));
  if (!CFB.find(zip, "/styles.xml")) CFB.utils.cfb_add(zip, "/styles.xml", Buffer.from("<styles/>"));
  const book = read(CFB.write(zip, { type: "buffer", fileType: "zip" }), OPTIONS);
  markHidden(book, content);
  return book;
}

function readMarkup(bytes: Buffer): WorkBook {
  const text = bytes.toString();
  return /<(\w+:)?Workbook\s/.test(text.slice(0, 2000)) ? read(text, { ...OPTIONS, type: "string" }) : htmlTables(text);
}

const READERS = {
  excel: (bytes: Buffer): WorkBook => read(bytes, OPTIONS),
  ods: readOds,
  /** HTML, or Excel 2003's XML, in UTF-8. */
  markup: readMarkup,
};
export type WorkbookKind = keyof typeof READERS;

export function toXlsx(bytes: Buffer, kind: WorkbookKind): Buffer {
  set_cptable(codePages);
  const { SheetNames, Sheets, Workbook } = READERS[kind](bytes);
  // Properties and defined names are not needed, and odd ones stop the writer.
  const book = { SheetNames, Sheets, Workbook: { Sheets: Workbook?.Sheets, WBProps: Workbook?.WBProps } };
  return write(book, { type: "buffer", bookType: "xlsx" });
}
