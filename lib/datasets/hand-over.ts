import { and, eq, inArray } from "drizzle-orm";
import { EVERYONE } from "@/lib/accounts/access";
import { readersOf, type Shareable, setReaders } from "@/lib/accounts/sharing";
import { requireAccount } from "@/lib/accounts/users";
import { appError, notFound } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { boards, tiles } from "@/lib/store/boards";
import { datasets } from "@/lib/store/datasets";
import { db, flushStore } from "@/lib/store/db";
import { deleteDataset, findDataset, updateDataset } from "./repository";
import { SAMPLE_IDS } from "./samples";

export type Holding = { kind: Shareable; id: string; name: string; shared: boolean };

/** What a deactivated account owns. While it is active that is its own affair, and its chats always are. */
export async function holdingsOf(ownerId: string): Promise<Holding[]> {
  if ((await requireAccount({ id: ownerId })).active) throw appError(409, msg("account-active"));
  const owned = {
    dataset: db().select({ id: datasets.id, name: datasets.name }).from(datasets).where(eq(datasets.ownerId, ownerId)),
    board: db().select({ id: boards.id, name: boards.title }).from(boards).where(eq(boards.ownerId, ownerId)),
  };
  const holdings: Holding[] = [];
  for (const kind of ["dataset", "board"] as const) {
    for (const item of await owned[kind]) {
      holdings.push({ kind, ...item, shared: (await readersOf(kind, item.id)).length > 0 });
    }
  }
  return holdings;
}

/** Gives all that a deactivated account owns to another. Whoever could read it still can. */
export async function handOver(fromId: string, ownerId: string): Promise<void> {
  const holdings = await holdingsOf(fromId);
  if (!(await requireAccount({ id: ownerId })).active) throw appError(409, msg("account-inactive"));
  for (const { kind, id } of holdings) if (kind === "dataset") await updateDataset(id, () => ({ ownerId }));
  const theirs = db().select({ id: boards.id }).from(boards).where(eq(boards.ownerId, fromId));
  await db().batch([
    // A tile's stored result was the old owner's.
    db().update(tiles).set({ resultId: null, resultKey: null }).where(inArray(tiles.boardId, theirs)),
    db().update(boards).set({ ownerId }).where(eq(boards.ownerId, fromId)),
  ]);
  await flushStore();
}

export async function deleteHolding(
  ownerId: string,
  id: string,
  beforeDataset?: (id: string) => Promise<void>,
): Promise<void> {
  const holding = (await holdingsOf(ownerId)).find((one) => one.id === id);
  if (!holding) throw notFound("dataset");
  if (holding.kind === "dataset") {
    await beforeDataset?.(id);
    return deleteDataset(id);
  }
  await db()
    .delete(boards)
    .where(and(eq(boards.id, id), eq(boards.ownerId, ownerId)));
  await flushStore();
}

/** Samples that are still as shipped, so that a new colleague has something to try. */
export async function shareSamples(): Promise<void> {
  for (const id of SAMPLE_IDS) if ((await findDataset(id))?.version === 1) await setReaders("dataset", id, [EVERYONE]);
}
