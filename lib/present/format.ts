import type { Cell } from "@/lib/engines/engine";
import type { ResultColumn } from "@/lib/results/result";
import type { Locale } from "./locale";

export type CellStyle = Pick<ResultColumn, "type" | "format" | "grain" | "binWidth" | "fn" | "source"> & {
  name?: string;
};

/** A cell as people read it, in sentences, tables and tooltips alike. */
export function formatCell(cell: Cell, style: CellStyle, locale: Locale): string {
  if (cell === null) return locale === "zh" ? "（空）" : "(blank)";
  if (typeof cell !== "number") return String(cell);
  const percent = style.format?.style === "percent";
  return cell.toLocaleString(locale, {
    style: percent ? "percent" : "decimal",
    maximumFractionDigits: percent ? 1 : 2,
  });
}
