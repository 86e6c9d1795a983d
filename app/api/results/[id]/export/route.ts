import { z } from "zod";
import { recordExport } from "@/lib/audit/record";
import { csvResponse } from "@/lib/export/csv";
import { word } from "@/lib/export/report/report";
import { xlsxResponse } from "@/lib/export/xlsx";
import { route } from "@/lib/http/route";
import { withTotals } from "@/lib/present/subtotals";
import { requireResult } from "@/lib/results/repository";
import { allRows } from "@/lib/results/rows";
import { toResult } from "@/lib/results/view";

const querySchema = z.object({
  format: z.enum(["csv", "xlsx"]).default("csv"),
  sort: z.string().optional(),
  desc: z.stringbool().default(false),
});

export const GET = route<{ id: string }>(async ({ user, params, locale, signal, query }) => {
  const { format, sort, desc } = query(querySchema);
  const { result, dataset } = await requireResult(user, params.id);
  const shown = toResult(result, dataset.version, locale);
  const columns = shown.columns.map((column) => ({ ...column, name: column.label ?? column.name }));
  const name = `${dataset.name.replace(/\.\w{2,7}$/, "")}-${result.id.slice(0, 6)}`;
  const { rows, ...sums } = withTotals(shown, { total: word("total", locale), subtotal: word("subtotal", locale) });
  const order = sort === undefined ? undefined : { column: sort, desc, locale };
  // A sort scatters the groups, so their subtotals have no place.
  const batches = rows && !order && !result.shortened ? [rows] : allRows(result, dataset, signal, order);
  const file = await (format === "csv"
    ? csvResponse(name, columns, batches, sums.totals)
    : xlsxResponse(name, columns, batches, result.rowCount, sums));
  recordExport(user, result, format);
  return file;
});
