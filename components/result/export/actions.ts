import { parse } from "content-disposition";
import { request } from "@/components/ui/api";
import { textIn } from "@/components/ui/locale";
import type { Cell } from "@/lib/engines/engine";
import { headingLine, rowLines } from "@/lib/export/delimited";
import type { Locale } from "@/lib/present/locale";
import type { Result } from "@/lib/results/result";
import { saveFile } from "../../report/save-file";
import { heading } from "../cells";
import { resultText } from "../text";

/** Through a blob, which browsers keep on disk when it is large: a link would fail without a word. */
export async function saveRows({ id }: Result, format: "csv" | "xlsx", locale: Locale): Promise<void> {
  const response = await request(`/api/results/${id}/export?format=${format}`);
  const t = textIn(resultText, locale);
  const file = await response.blob().catch((cause) => {
    throw new Error(format === "csv" ? t.brokeOff : t.xlsxBrokeOff, { cause });
  });
  saveFile(file, parse(response.headers.get("content-disposition") ?? "").parameters.filename ?? `askframe.${format}`);
}

export async function saveChart(result: Result, format: "png" | "svg", locale: Locale): Promise<void> {
  const { chartSvg, toPng } = await import("../../chart/picture");
  const svg = await chartSvg(result, locale);
  if (!svg) return;
  const file = format === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
  saveFile(file, `chart-${result.id.slice(0, 6)}.${format}`);
}

/** Tab-separated and unrounded, so that it pastes into a spreadsheet as cells. */
export function tableText({ columns }: Result, rows: Cell[][]): string {
  const named = columns.map((column) => ({ ...column, name: heading(column) }));
  return headingLine(named, "\t") + rowLines(named, rows, "\t");
}
