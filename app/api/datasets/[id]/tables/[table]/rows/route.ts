import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { fileRows, rowsQuery } from "@/lib/ingest/file-rows";

// The original holds more than the table does, so it is for those who may change the table.
export const GET = route<{ id: string; table: string }>(async ({ user, params, signal, query }) =>
  fileRows(await requireDataset(user, params.id, "write"), params.table, query(rowsQuery), signal),
);
