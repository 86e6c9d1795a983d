import type { SWRResponse } from "swr";
import { type ApiError, api, refresh, useApi } from "@/components/ui/api";
import type { TableReview } from "@/lib/ingest/review";

export type TableRef = { datasetId: string; table: string };

export function tablePath({ datasetId, table }: TableRef): string {
  return `/api/datasets/${datasetId}/tables/${encodeURIComponent(table)}`;
}

/** Keyed by the dataset's version, so that a table's rows never show under another version's columns. */
export function useReview(ref: TableRef, version: number): SWRResponse<TableReview, ApiError> {
  return useApi<TableReview>(`${tablePath(ref)}?version=${version}`);
}

/** New data shows in results and boards too. */
export function showNewData(): Promise<unknown> {
  return refresh("/api/");
}

export async function changeTable(ref: TableRef, step: string, method: string, body?: unknown): Promise<void> {
  await api(`${tablePath(ref)}${step}`, method, body);
  await showNewData();
}
