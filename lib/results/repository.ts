import { eq, inArray } from "drizzle-orm";
import type { User } from "@/lib/accounts/access";
import { notFound } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { requireDataset } from "@/lib/datasets/repository";
import { db } from "@/lib/store/db";
import { results } from "@/lib/store/results";
import { sweepLooseResults, withinBytes } from "./bounds";
import type { Computed, StoredResult } from "./result";

type Row = typeof results.$inferSelect;

function fromRow({ id, ownerId, datasetId, dataVersion, call, computed }: Row): StoredResult {
  return { ...computed, id, ownerId, datasetId, dataVersion, call };
}

export async function saveResult(
  origin: Omit<Row, "computed" | "createdAt">,
  computed: Computed,
): Promise<StoredResult> {
  const row = { ...origin, computed: withinBytes(origin.call, computed), createdAt: Date.now() };
  await db().insert(results).values(row);
  if (row.chatId === null) await sweepLooseResults(row.ownerId, row.computed);
  return fromRow(row);
}

/** A result is its owner's alone, and only while they may read its dataset. */
export async function requireResult(
  user: User,
  id: string,
): Promise<{ result: StoredResult; dataset: StoredDataset; chatId: string | null }> {
  const [row] = await db().select().from(results).where(eq(results.id, id));
  if (row?.ownerId !== user.id) throw notFound("result");
  return { result: fromRow(row), dataset: await requireDataset(user, row.datasetId), chatId: row.chatId };
}

/** For ids whose owner has been checked, such as those in a user's own chat. */
export async function resultsById(ids: string[]): Promise<StoredResult[]> {
  return (await db().select().from(results).where(inArray(results.id, ids))).map(fromRow);
}
