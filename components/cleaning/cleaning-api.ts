import useSWR, { type SWRResponse } from "swr";
import { changeTable, type TableRef, tablePath } from "@/components/import/table-api";
import { type ApiError, api, useApi } from "@/components/ui/api";
import { useLocale } from "@/components/ui/locale";
import type { ShownFinding, ShownStep } from "@/lib/ingest/cleaning/view";
import type { CleanStep } from "@/lib/plan/plan";

export type Kept = { steps: ShownStep[]; version: number };
/** The steps take the place of the table's own, unless they come `afterKept`. */
export type Trial = { steps: CleanStep[]; at?: number; afterKept?: boolean };

export function useKept(table: TableRef): SWRResponse<Kept, ApiError> {
  return useApi<Kept>(`${tablePath(table)}/cleaning`);
}

export function keep(table: TableRef, steps: CleanStep[], { version }: Kept): Promise<void> {
  return changeTable(table, "/cleaning", "PUT", { steps, version });
}

export function useFindings(
  datasetId: string,
  query: { version: number; table?: string; now: boolean } | undefined,
): SWRResponse<{ findings: ShownFinding[] }, ApiError> {
  const entries = Object.entries(query ?? {}).map(([name, value]) => [name, String(value)]);
  return useApi(query ? `/api/datasets/${datasetId}/findings?${new URLSearchParams(entries)}` : null);
}

/** Nothing is asked without a `trial`. Its key is no path, so that new data does not run it again as the dialog closes. */
export function useTrial<T>(
  table: TableRef,
  asks: "preview" | "spellings",
  trial: Trial | undefined,
  opened: string,
): SWRResponse<T, ApiError> {
  const path = `${tablePath(table)}/cleaning/${asks}`;
  const key = JSON.stringify([path, opened, trial, useLocale()]);
  return useSWR(trial ? key : null, () => api<T>(path, "POST", trial), {
    revalidateOnFocus: false,
    revalidateIfStale: false,
    shouldRetryOnError: false,
    keepPreviousData: asks === "preview",
  });
}
