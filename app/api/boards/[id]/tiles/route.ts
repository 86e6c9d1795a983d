import { newTile } from "@/lib/boards/inputs";
import { recipeOf } from "@/lib/boards/recipe";
import { addTile, requireBoard } from "@/lib/boards/repository";
import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";

export const POST = route<{ id: string }>(async ({ user, params, body }) => {
  const board = await requireBoard(user, params.id, "write");
  const { title, resultId } = await body(newTile);
  const { result } = await requireResult(user, resultId);
  const id = await addTile(board, title, result, await recipeOf(user, result));
  return Response.json({ id }, { status: 201 });
});
