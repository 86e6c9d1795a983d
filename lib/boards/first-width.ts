import type { StoredResult } from "@/lib/results/result";
import { TILE_WIDTHS, type TileWidth } from "./board";

const ROW = 6;
const SIXTHS: Record<TileWidth, number> = { third: 2, half: 3, wide: 4, full: ROW };

function naturalWidth({ chart, rowCount, columns }: StoredResult): TileWidth {
  if (chart) return "half";
  if (rowCount === 1 && columns.length <= 2) return "third";
  return columns.length > 4 ? "full" : "half";
}

/** A new tile's width: what its content needs, or the rest of the last row where less would leave a useless gap. */
export function firstWidth(result: StoredResult, before: TileWidth[]): TileWidth {
  const used = before.map((width) => SIXTHS[width]).reduce((row, next) => (row + next > ROW ? next : row + next), 0);
  const natural = naturalWidth(result);
  const gap = ROW - used - SIXTHS[natural];
  return (gap === 1 && TILE_WIDTHS.find((width) => SIXTHS[width] === ROW - used)) || natural;
}
