import { parseInput } from "@/lib/base/errors";
import { changedFilter } from "@/lib/boards/filter";
import { rememberFollowing } from "@/lib/boards/following";
import { boardChange, filter } from "@/lib/boards/inputs";
import { deleteBoard, requireBoard, updateBoard, updateFilter } from "@/lib/boards/repository";
import { toBoardView } from "@/lib/boards/view";
import { route } from "@/lib/http/route";

type Params = { id: string };

export const GET = route<Params>(async ({ user, params }) => toBoardView(await requireBoard(user, params.id), user));

export const PATCH = route<Params>(async ({ user, params, body }) => {
  const stored = await requireBoard(user, params.id, "write");
  const { filterChange, ...change } = await body(boardChange);
  let board = await updateBoard(stored, change);
  if (filterChange) board = await updateFilter(board, (now) => parseInput(filter, changedFilter(now, filterChange)));
  if (filterChange || change.filter) await rememberFollowing(board);
  return toBoardView(board, user);
});

export const DELETE = route<Params>(async ({ user, params }) =>
  deleteBoard(await requireBoard(user, params.id, "write")),
);
