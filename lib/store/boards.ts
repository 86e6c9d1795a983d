import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { BoardFilter, TileRecipe, TileWidth } from "@/lib/boards/board";

export const boards = sqliteTable("boards", {
  id: text("id").primaryKey(),
  ownerId: text("owner_id").notNull(),
  title: text("title").notNull(),
  filter: text("filter", { mode: "json" }).$type<BoardFilter>().notNull(),
  createdAt: integer("created_at").notNull(),
  /** Readers and exports get no figure of fewer people than this. */
  smallestGroup: integer("smallest_group"),
});

export const tiles = sqliteTable("tiles", {
  id: text("id").primaryKey(),
  boardId: text("board_id").notNull(),
  datasetId: text("dataset_id").notNull(),
  title: text("title").notNull(),
  recipe: text("recipe", { mode: "json" }).$type<TileRecipe>().notNull(),
  width: text("width").$type<TileWidth>().notNull(),
  tall: integer("tall", { mode: "boolean" }).notNull(),
  position: integer("position").notNull(),
  /** The latest result, and a digest of all that it was computed from. */
  resultId: text("result_id"),
  resultKey: text("result_key"),
  takeaway: text("takeaway").notNull().default(""),
});

export const textTiles = sqliteTable("text_tiles", {
  id: text("id").primaryKey(),
  boardId: text("board_id").notNull(),
  kind: text("kind", { enum: ["heading", "text"] }).notNull(),
  title: text("title").notNull(),
  text: text("text").notNull(),
  width: text("width").$type<TileWidth>().notNull(),
  position: integer("position").notNull(),
});

export type StoredBoard = typeof boards.$inferSelect;
export type StoredTile = typeof tiles.$inferSelect;
export type StoredTextTile = typeof textTiles.$inferSelect;
