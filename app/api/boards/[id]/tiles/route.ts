import { newTile } from "@/lib/boards/inputs";
import { firstWidth, recipeOf } from "@/lib/boards/recipe";
import { addTile, requireBoard } from "@/lib/boards/repository";
import { route } from "@/lib/http/route";
import { requireResult } from "@/lib/results/repository";

export const POST = route<{ id: string }>(async ({ user, params, body }) => {
  const board = await requireBoard(user, params.id, "write");
  const { title, resultId } = await body(newTile);
  const { result } = await requireResult(user, resultId);
  const recipe = await recipeOf(user, result);
  const id = await addTile(board, { title, recipe, datasetId: result.datasetId, width: firstWidth(result) });
  return Response.json({ id }, { status: 201 });
});
