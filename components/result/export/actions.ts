import { errorFromBody, unreachable } from "@/components/ui/api";
import type { Cell } from "@/lib/engines/engine";
import { headingLine, rowLines } from "@/lib/export/delimited";
import type { Locale } from "@/lib/present/locale";
import type { Result } from "@/lib/results/result";
import { saveFile } from "../../report/save-file";
import { heading } from "../cells";

/** The browser saves the file as it streams. It would save a refusal just as readily, so ask first. */
export async function saveRows({ id }: Result, format: "csv" | "xlsx"): Promise<void> {
  const path = `/api/results/${id}/export?format=${format}`;
  const response = await fetch(path).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw errorFromBody(await response.text());
  await response.body?.cancel();
  saveFile(path);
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
