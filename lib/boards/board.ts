import type { Plan } from "@/lib/plan/plan";
import type { Note } from "@/lib/present/messages";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

export const TILE_WIDTHS = ["third", "half", "wide", "full"] as const;
export type TileWidth = (typeof TILE_WIDTHS)[number];

/** All that is needed to compute a tile, and no figure. */
export type TileRecipe = {
  call: ToolCall;
  /** How `call` was read. It names the table, and stands in for a tool that takes no filters. */
  plan?: Plan;
  /** The calls behind the earlier results that `call` refers to, by id, so that they too run on today's data. */
  sources: Record<string, ToolCall>;
};

export type BoardFilter = { period?: string; categories: { column: string; values: string[] }[] };

/** What a board's tiles can be filtered by. */
export type FilterChoices = {
  /** The first and last date, where any tile's table has dates. */
  dates?: [first: string, last: string];
  categories: BoardFilter["categories"];
};

export type BoardSummary = { id: string; title: string; owned: boolean };
export type Tile = { id: string; title: string; width: TileWidth; tall: boolean };
export type BoardView = BoardSummary & {
  filter: BoardFilter;
  choices: FilterChoices;
  /** `revision` changes whenever a tile's figures may have. Only the board's owner gets `call` and `plan`. */
  tiles: (Tile & { datasetId: string; call?: ToolCall; plan?: Plan; revision: string })[];
};

/** `notes` name the board's filters that don't apply to this tile. `empty` says that its data lacks the filter's values. */
export type TileOutcome = { result?: Result; empty?: Note; failure?: Note; notes: Note[] };
