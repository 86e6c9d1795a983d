import { mutate } from "swr";
import { api } from "@/components/ui/api";
import type { Meanings } from "@/lib/datasets/meanings";
import type { DatasetDetail } from "@/lib/datasets/view";

let lastSave: Promise<unknown> = Promise.resolve();

export function datasetPath(id: string): string {
  return `/api/datasets/${encodeURIComponent(id)}`;
}

/** Shows the dataset that a change gave back. */
export async function showDataset(changed: DatasetDetail): Promise<void> {
  await mutate(datasetPath(changed.id), changed, { revalidate: false });
}

/** Saves take turns and start from what is stored now, so that none undoes another, or a synonym kept in a chat. */
export function saveMeanings(id: string, change: (stored: Meanings) => Partial<Meanings>): Promise<void> {
  async function save(): Promise<void> {
    const { meanings } = await api<{ meanings: Meanings }>(`${datasetPath(id)}/meanings`);
    await showDataset(await api(`${datasetPath(id)}/meanings`, "PATCH", change(meanings)));
  }
  const saved = lastSave.then(save, save);
  lastSave = saved;
  return saved;
}

export function without<Entry>(entries: Entry[], unwanted: Entry): Entry[] {
  return entries.filter((entry) => JSON.stringify(entry) !== JSON.stringify(unwanted));
}
