import { and, desc, eq, getTableColumns, lt, or } from "drizzle-orm";
import { z } from "zod";
import type { User } from "@/lib/accounts/access";
import { AUDIT_KINDS, audit } from "@/lib/store/audit";
import { contains } from "@/lib/store/contains";
import { datasets } from "@/lib/store/datasets";
import { db } from "@/lib/store/db";
import { flushAudit } from "./record";

export const auditSearchSchema = z.object({
  q: z.string().trim().max(500).optional(),
  kind: z.enum(AUDIT_KINDS).optional(),
  before: z.coerce.number().int().optional(),
});
export type AuditSearch = z.infer<typeof auditSearchSchema>;

export type AuditEntry = typeof audit.$inferSelect & { datasetName: string | null };
/** Newest first. `next` is the `before` of the following page. */
export type AuditPage = { entries: AuditEntry[]; next?: number };

const SEARCHED = [audit.text, audit.name, audit.outcome, audit.userName, audit.chatId, datasets.name];

/** An administrator searches everyone's entries, and anyone else their own. */
export async function searchAudit(user: User, { q, kind, before }: AuditSearch, size: number): Promise<AuditPage> {
  await flushAudit();
  const found = await db()
    .select({ ...getTableColumns(audit), datasetName: datasets.name })
    .from(audit)
    .leftJoin(datasets, eq(datasets.id, audit.datasetId))
    .where(
      and(
        user.admin ? undefined : eq(audit.userId, user.id),
        kind && eq(audit.kind, kind),
        before === undefined ? undefined : lt(audit.id, before),
        q ? or(...SEARCHED.map((column) => contains(column, q))) : undefined,
      ),
    )
    .orderBy(desc(audit.id))
    .limit(size + 1);
  const entries = found.slice(0, size);
  return { entries, next: found.length > size ? entries.at(-1)?.id : undefined };
}
