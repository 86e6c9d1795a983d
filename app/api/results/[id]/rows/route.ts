import { z } from "zod";
import { route } from "@/lib/http/route";
import { shortenedRows } from "@/lib/results/bounds";
import { requireResult } from "@/lib/results/repository";
import { PAGE_ROWS } from "@/lib/results/result";
import { pageOfRows } from "@/lib/results/rows";

const pageSchema = z.object({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(PAGE_ROWS).default(PAGE_ROWS),
  sort: z.string().optional(),
  desc: z.stringbool().optional(),
  shorten: z.stringbool().optional(),
});

export const GET = route<{ id: string }>(async ({ user, params, query, signal }) => {
  const { result, dataset } = await requireResult(user, params.id);
  const { shorten, ...page } = query(pageSchema);
  const rows = await pageOfRows(result, dataset, page, signal);
  return { rows: shorten ? shortenedRows(rows) : rows };
});
