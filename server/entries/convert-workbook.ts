// Writes a workbook of another format as xlsx, or prints why it can't. Usage: KIND FROM TO
import { readFileSync, writeFileSync } from "node:fs";
import { toXlsx, type WorkbookKind } from "@/lib/ingest/formats/to-xlsx";

const [kind, from = "", to = ""] = process.argv.slice(2);
// SheetJS logs what it finds odd, cells included.
console.log = console.error = () => {};
try {
  writeFileSync(to, toXlsx(readFileSync(from), kind as WorkbookKind));
} catch (error) {
  process.stdout.write(String(error instanceof Error ? error.message : error).slice(0, 200));
}
