import { z } from "zod";
import { warehouseOf } from "@/lib/connections/repository";
import { adminRoute } from "@/lib/http/route";
import { listTables } from "@/lib/ingest/warehouse/tables";

const searchSchema = z.object({ q: z.string().max(200).default("") });

export const GET = adminRoute<{ id: string }>(async ({ params, query, signal }) =>
  listTables(await warehouseOf(params.id), query(searchSchema).q, signal),
);
