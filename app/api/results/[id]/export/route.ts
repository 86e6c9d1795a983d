import { z } from "zod";
import { recordExport } from "@/lib/audit/record";
import { csvResponse } from "@/lib/export/csv";
import { xlsxResponse } from "@/lib/export/xlsx";
import { route } from "@/lib/http/route";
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
  const shown = toResult(result, dataset.version, locale).columns;
  const columns = shown.map((column) => ({ ...column, name: column.label ?? column.name }));
  const name = `${dataset.name.replace(/\.\w{2,7}$/, "")}-${result.id.slice(0, 6)}`;
  const batches = allRows(result, dataset, signal, sort === undefined ? undefined : { column: sort, desc, locale });
  const file = await (format === "csv" ? csvResponse : xlsxResponse)(name, columns, batches, result.rowCount);
  recordExport(user, result, format);
  return file;
});
