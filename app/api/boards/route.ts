import { composeBoard } from "@/lib/boards/compose";
import { newBoard } from "@/lib/boards/inputs";
import { listBoards } from "@/lib/boards/repository";
import { toBoardSummary } from "@/lib/boards/view";
import { route } from "@/lib/http/route";

export const GET = route(async ({ user }) => ({
  boards: (await listBoards(user)).map((board) => toBoardSummary(board, user)),
}));

export const POST = route(async ({ user, body, signal }) => {
  const { title, tiles } = await body(newBoard);
  const { board } = await composeBoard(user, { title }, tiles, signal);
  return Response.json(toBoardSummary(board, user), { status: 201 });
});
