import { tileChange } from "@/lib/boards/inputs";
import { deleteTile, requireBoard, requireTile, updateTile } from "@/lib/boards/repository";
import { editedRecipe, runTile } from "@/lib/boards/run-tile";
import { route } from "@/lib/http/route";

type Params = { id: string; tile: string };

export const GET = route<Params>(async ({ user, params, locale, signal }) => {
  const board = await requireBoard(user, params.id);
  const tile = await requireTile(board, params.tile);
  return runTile(user, { board, tile }, locale, signal);
});

export const PATCH = route<Params>(async ({ user, params, signal, body }) => {
  const tile = await requireTile(await requireBoard(user, params.id, "write"), params.tile);
  const { call, ...change } = await body(tileChange);
  await updateTile(tile, { ...change, recipe: call && (await editedRecipe(user, tile, call, signal)) });
});

export const DELETE = route<Params>(async ({ user, params }) =>
  deleteTile(await requireTile(await requireBoard(user, params.id, "write"), params.tile)),
);
