import { newBoard } from "@/lib/boards/inputs";
import { createBoard, listBoards } from "@/lib/boards/repository";
import { toBoardSummary } from "@/lib/boards/view";
import { route } from "@/lib/http/route";

export const GET = route(async ({ user }) => ({
  boards: (await listBoards(user)).map((board) => toBoardSummary(board, user)),
}));

export const POST = route(async ({ user, body }) => {
  const board = await createBoard(user, (await body(newBoard)).title);
  return Response.json(toBoardSummary(board, user), { status: 201 });
});
