import { composeBoard } from "@/lib/boards/compose";
import { newTile } from "@/lib/boards/inputs";
import { requireBoard } from "@/lib/boards/repository";
import { route } from "@/lib/http/route";

export const POST = route<{ id: string }>(async ({ user, params, body, signal }) => {
  const { id } = await requireBoard(user, params.id, "write");
  const { tileIds } = await composeBoard(user, { id }, [await body(newTile)], signal);
  return Response.json({ id: tileIds[0] }, { status: 201 });
});
