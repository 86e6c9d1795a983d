import { z } from "zod";
import { route } from "@/lib/http/route";
import { columnValues } from "@/lib/query/column-values";
import { openDataset } from "@/lib/tools/saved/open";

const querySchema = z.object({ table: z.string(), column: z.string(), q: z.string().max(200).default("") });

export const GET = route<{ id: string }>(async ({ user, params, signal, query }) =>
  columnValues(await openDataset(user, params.id), query(querySchema), signal),
);
