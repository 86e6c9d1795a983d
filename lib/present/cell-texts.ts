import type { Cell } from "@/lib/engines/engine";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import type { ResultColumn } from "@/lib/results/result";
import { isNumeric } from "./column-kind";

export function heading({ label, name }: ResultColumn): string {
  return label ?? name;
}

/** A number that is an amount, and does not stand for a weekday or a bin. */
export function isQuantity(column: ResultColumn): boolean {
  return isNumeric(column) && !column.grain && !column.binWidth;
}

/** A quantity that was measured or listed. One that names a group reads as a label. */
export function isAmount(column: ResultColumn): boolean {
  return isQuantity(column) && column.group === undefined;
}

const PLAIN_NUMBER = /^(\D*[\d,]+)(?:\.(\d+))?(\D*)$/;

/** Pads a column's numbers to one count of decimals, so that their digits line up. */
function aligned(texts: string[], most: number): string[] {
  const longest = Math.max(0, ...texts.map((text) => text.match(PLAIN_NUMBER)?.[2]?.length ?? 0));
  // A small number has more decimals than the others were rounded to, and padding to those would invent digits.
  const decimals = Math.min(longest, most);
  if (decimals === 0) return texts;
  return texts.map((text) =>
    text.replace(PLAIN_NUMBER, (_, whole, part = "", unit) => `${whole}.${part.padEnd(decimals, "0")}${unit}`),
  );
}

/** Rows as a table shows them. A missing amount is a dash, which is quieter than a word among numbers. */
export function cellTexts(
  columns: (ResultColumn & { decimals?: number })[],
  rows: Cell[][],
  locale: Locale,
): string[][] {
  const byColumn = columns.map((column, at) => {
    const amounts = isAmount(column);
    const { decimals } = column;
    const fixed = {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      signDisplay: "negative",
    } as const;
    if (decimals !== undefined) return rows.map(({ [at]: cell = null }) => cell?.toLocaleString(locale, fixed) ?? "–");
    const texts = rows.map(({ [at]: cell = null }) =>
      cell === null && amounts ? "–" : formatCell(cell, column, locale),
    );
    return amounts && column.type === "number" ? aligned(texts, column.format?.style === "percent" ? 1 : 2) : texts;
  });
  return rows.map((_, at) => byColumn.map((texts) => texts[at] ?? ""));
}
