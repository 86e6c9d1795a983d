import { requireBoard } from "@/lib/boards/repository";
import { boardReport } from "@/lib/export/report/of-board";
import { reportQuery, sendReport } from "@/lib/export/report/send";
import { route } from "@/lib/http/route";

export const GET = route<{ id: string }>(async ({ user, params, locale, signal, query }) => {
  const board = await requireBoard(user, params.id);
  const wanted = query(reportQuery);
  const report = await boardReport(board, { viewer: user, locale, signal });
  return sendReport(report, { ...wanted, user, signal, of: { board: board.id } });
});
