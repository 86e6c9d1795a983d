import { boardChange } from "@/lib/boards/inputs";
import { deleteBoard, requireBoard, updateBoard } from "@/lib/boards/repository";
import { toBoardView } from "@/lib/boards/view";
import { route } from "@/lib/http/route";

type Params = { id: string };

export const GET = route<Params>(async ({ user, params }) => toBoardView(await requireBoard(user, params.id), user));

export const PATCH = route<Params>(async ({ user, params, body }) => {
  const board = await requireBoard(user, params.id, "write");
  return toBoardView(await updateBoard(board, await body(boardChange)), user);
});

export const DELETE = route<Params>(async ({ user, params }) =>
  deleteBoard(await requireBoard(user, params.id, "write")),
);
