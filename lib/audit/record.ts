import type { User } from "@/lib/accounts/access";
import { processState } from "@/lib/base/process-state";
import { audit } from "@/lib/store/audit";
import { db } from "@/lib/store/db";

type Row = typeof audit.$inferInsert;
export type AuditScope = { user: User; datasetId: string; chatId?: string };
export type AuditFacts = Omit<Row, "id" | "at" | "userId" | "userName" | "datasetId" | "chatId">;

const DELAY_MILLISECONDS = 100;
const MOST_WAITING = 500;

function waiting(): Row[] {
  return processState("audit-waiting", () => []);
}

export async function flushAudit(): Promise<void> {
  const rows = waiting().splice(0);
  if (rows.length > 0) await db().insert(audit).values(rows);
}

/** Written a moment later, with others, so that no figure waits for the log. */
export function record({ user, datasetId, chatId }: AuditScope, facts: AuditFacts): void {
  const count = waiting().push({ ...facts, at: Date.now(), userId: user.id, userName: user.name, datasetId, chatId });
  const flush = (): Promise<void> => flushAudit().catch(console.error);
  if (count === 1) setTimeout(flush, DELAY_MILLISECONDS);
  if (count >= MOST_WAITING) void flush();
}

/** Gives the milliseconds since it was made. */
export function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}
