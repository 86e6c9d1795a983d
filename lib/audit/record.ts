import { lt } from "drizzle-orm";
import type { User } from "@/lib/accounts/access";
import { logFault } from "@/lib/base/errors";
import { processState } from "@/lib/base/process-state";
import { numberSetting } from "@/lib/base/settings";
import { DAY } from "@/lib/plan/periods";
import type { StoredResult } from "@/lib/results/result";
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

/** Once a day at most, since it reads the whole log. */
async function dropOldEntries(): Promise<void> {
  const last = processState("audit-pruned", () => ({ at: 0 }));
  if (Date.now() - last.at < DAY) return;
  last.at = Date.now();
  const oldest = last.at - numberSetting("ASKFRAME_AUDIT_DAYS", 400) * DAY;
  await db().delete(audit).where(lt(audit.at, oldest));
}

export async function flushAudit(): Promise<void> {
  const rows = waiting().splice(0);
  if (rows.length > 0) await db().insert(audit).values(rows);
  await dropOldEntries();
}

/** Written a moment later, with others, so that no figure waits for the log. */
export function record({ user, datasetId, chatId }: AuditScope, facts: AuditFacts): void {
  // SQLite would give back only what comes before a NUL.
  const text = facts.text?.replaceAll("\0", "␀");
  const who = { userId: user.id, userName: user.name };
  const count = waiting().push({ ...facts, ...who, text, at: Date.now(), datasetId, chatId });
  const flush = (): Promise<void> => flushAudit().catch(logFault);
  if (count === 1) setTimeout(flush, DELAY_MILLISECONDS);
  if (count >= MOST_WAITING) void flush();
}

export function recordExport(user: User, { id, datasetId, call, rowCount }: StoredResult, format: string): void {
  const text = JSON.stringify({ result: id, tool: call.tool, rows: rowCount });
  record({ user, datasetId }, { kind: "export", author: "user", name: format, text, outcome: "ok" });
}

/** Gives the milliseconds since it was made. */
export function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}
