import useSWR, { type SWRResponse } from "swr";
import { type ApiError, api } from "@/components/ui/api";
import { useLocale } from "@/components/ui/locale";
import type { Outline, OutlineInput } from "@/lib/tools/outline";

export function fetchOutline(datasetId: string, input: OutlineInput): Promise<Outline> {
  return api<Outline>(`/api/datasets/${datasetId}/outline`, "POST", input);
}

/** What the binder says that a call can name. `version` is anything whose change should ask again. */
export function useOutline(datasetId: string, input: OutlineInput, version?: unknown): SWRResponse<Outline, ApiError> {
  const key = `/api/datasets/${datasetId}/outline#${JSON.stringify([input, useLocale(), version])}`;
  return useSWR(key, () => fetchOutline(datasetId, input), {
    revalidateOnFocus: false,
    shouldRetryOnError: false,
    keepPreviousData: true,
  });
}
