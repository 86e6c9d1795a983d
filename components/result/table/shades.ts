import type { Cell } from "@/lib/engines/engine";
import { rangesOf } from "@/lib/present/amounts";
import type { Result } from "@/lib/results/result";
import { tint } from "../../chart/palette";

/** Gives a cell's background, in a table that is shaded. */
export function shadesOf(result: Result): (row: Cell[], column: number) => string | undefined {
  const ranges = result.chart?.shade ? rangesOf(result) : [];
  return (row, at) => {
    const range = ranges[at];
    if (!range || row[at] === null || result.columns[at]?.rowTotal) return undefined;
    const { fill, fillOpacity } = tint(Number(row[at]), ...range, true);
    return `color-mix(in srgb, ${fill} ${Math.max(0, Math.round(fillOpacity * 70))}%, transparent)`;
  };
}
