import { z } from "zod";
import { findingsOf } from "@/lib/cleaning/findings";
import { requireDataset } from "@/lib/datasets/repository";
import { route } from "@/lib/http/route";
import { toShownFinding } from "@/lib/ingest/cleaning/view";
import { requireTable } from "@/lib/ingest/stored-tables";

/** Unless it is wanted `now`, the search gives way to questions, and a warehouse is not searched. */
const querySchema = z.object({ table: z.string().optional(), now: z.stringbool().default(true) });

export const GET = route<{ id: string }>(async ({ user, params, locale, signal, query }) => {
  const dataset = await requireDataset(user, params.id);
  const { table, now } = query(querySchema);
  const findings = [];
  for (const one of table === undefined ? dataset.tables : [requireTable(dataset, table)])
    findings.push(...(await findingsOf(dataset, one, now, signal)));
  return { findings: findings.map((finding) => toShownFinding(finding, locale)) };
});
