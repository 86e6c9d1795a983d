import type { Plan } from "@/lib/plan/plan";
import type { Note } from "@/lib/present/messages";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

export const TILE_WIDTHS = ["quarter", "third", "half", "wide", "full"] as const;
export type TileWidth = (typeof TILE_WIDTHS)[number];
export const TWELFTHS: Record<TileWidth, number> = { quarter: 3, third: 4, half: 6, wide: 8, full: 12 };

/** All that is needed to compute a tile, and no figure. */
export type TileRecipe = {
  call: ToolCall;
  /** How `call` was read. It names the table. */
  plan?: Plan;
  /** The calls behind the earlier results that `call` refers to, by id, so that they too run on today's data. */
  sources: Record<string, ToolCall>;
  /** The parts of its board's filters that it has been seen to follow, and so must go on following. */
  follows?: { period?: boolean; columns: string[] };
};

export type FilterValue = string | boolean;
/** One with no values has lost them with their dataset, and lets no row through. */
export type Category = { column: string; values: FilterValue[] };
export type BoardFilter = { period?: string; categories: Category[] };
/** One part of a filter, to set beside the others. A null period, or a category with no values, is taken out. */
export type FilterChange = { period?: string | null; category?: Category };

/** What a board's tiles can be filtered by. */
export type FilterChoices = {
  /** The first and last date, where any tile's table has dates. */
  dates?: [first: string, last: string];
  /** They are those of a warehouse's sample. */
  datesMayDiffer?: boolean;
  /** The month in which a tile's dataset starts its year, if not January. Each tile follows its own dataset's. */
  fiscalStart?: number;
  /** `more` says that a search may find other values. */
  categories: (Category & { more?: boolean })[];
};

export type BoardSummary = { id: string; title: string; owned: boolean };

type TileFrame = { id: string; title: string; width: TileWidth };
/** `revision` changes whenever its figures may have. Only the board's owner gets `call` and `plan`. */
export type ResultTile = TileFrame & {
  kind: "result";
  tall: boolean;
  /** The owner's words, shown in place of the computed sentence. */
  takeaway: string;
  datasetId: string;
  call?: ToolCall;
  plan?: Plan;
  revision: string;
};
/** `text` is Markdown. */
export type TextTile = TileFrame & { kind: "heading" | "text"; text: string };
export type Tile = ResultTile | TextTile;

export type BoardView = BoardSummary & {
  filter: BoardFilter;
  choices: FilterChoices;
  smallestGroup: number | null;
  tiles: Tile[];
};

/** How a figure has moved. `points` are its values in the periods up to its own, oldest first. With no change to name it, `period` is its own. */
export type Trend = {
  column: string;
  points: (number | null)[];
  change?: { sign: number; text: string };
  period?: string;
};

export type TileOutcome = {
  result?: Result;
  trends?: Trend[];
  /** Why there is nothing to show: its data lacks the filter's values, or it is withheld. */
  empty?: Note;
  failure?: Note;
  /** The board's filters that don't apply to this tile. */
  notes: Note[];
  /** For the owner: what others don't get to see of it. */
  forReaders?: Note;
};

const MOST_FIGURES = 8;

/** Whether a result is shown as large figures, with no sentence. */
export function isFigureTile({ rowCount, columns, chart, chartData }: Result): boolean {
  return rowCount === 1 && columns.length <= MOST_FIGURES && !chartData && !(chart && !chart.x && chart.y.length > 1);
}
