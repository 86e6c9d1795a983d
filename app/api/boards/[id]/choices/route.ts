import { exactDates, searchValues } from "@/lib/boards/choices";
import { valueSearch } from "@/lib/boards/inputs";
import { requireBoard } from "@/lib/boards/repository";
import { route } from "@/lib/http/route";

export const GET = route<{ id: string }>(async ({ user, params, query, signal }) => {
  const board = await requireBoard(user, params.id, "write");
  const { column, q } = query(valueSearch);
  return column === undefined ? { dates: await exactDates(board, signal) } : searchValues(board, column, q, signal);
});
