import { forgetValues } from "@/lib/boards/choices";
import { textTileChange, tileChange } from "@/lib/boards/inputs";
import { deleteTile, requireBoard, requireTile, updateTextTile, updateTile } from "@/lib/boards/repository";
import { editedRecipe } from "@/lib/boards/run-tile";
import { showTile } from "@/lib/boards/show-tile";
import { route } from "@/lib/http/route";

type Params = { id: string; tile: string };

export const GET = route<Params>(async ({ user, params, locale, signal }) => {
  const board = await requireBoard(user, params.id);
  const tile = await requireTile(board, params.tile);
  return "recipe" in tile ? showTile(board, tile, { viewer: user, locale, signal }) : { notes: [] };
});

export const PATCH = route<Params>(async ({ user, params, signal, body }) => {
  const tile = await requireTile(await requireBoard(user, params.id, "write"), params.tile);
  if (!("recipe" in tile)) return updateTextTile(tile, await body(textTileChange[tile.kind]));
  const { call, ...change } = await body(tileChange);
  await updateTile(tile, { ...change, recipe: call && (await editedRecipe(user, tile, call, signal)) });
});

export const DELETE = route<Params>(async ({ user, params }) => {
  const board = await requireBoard(user, params.id, "write");
  const tile = await requireTile(board, params.tile);
  await forgetValues(board, ({ id }) => id === tile.id);
  await deleteTile(tile);
});
