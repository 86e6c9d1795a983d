import { usePathname, useSearchParams } from "next/navigation";
import { useApi } from "@/components/ui/api";
import type { Dataset } from "@/lib/datasets/view";
import type { ChatSummary } from "@/lib/present/chat-view";

const FIRST_DATASET = "employees";
const LAST_DATASET = "askframe-dataset";

/** What the address bar points to. */
export type Place = { href: string; datasetId?: string; chatId?: string; boardId?: string };

export function usePlace(): Place {
  const pathname = usePathname();
  const search = useSearchParams();
  const [, section, id] = pathname.split("/");
  const href = `${pathname}?${search}`;
  const datasets = useApi<{ datasets: Dataset[] }>("/api/datasets").data?.datasets;
  const chats = useApi<{ chats: ChatSummary[] }>("/api/chats").data?.chats;

  if (section === "chats") return { href, chatId: id, datasetId: chats?.find((chat) => chat.id === id)?.datasetId };
  if (section === "boards") return { href, boardId: id };
  if (section === "datasets") return { href, datasetId: id };
  if (section) return { href };
  return { href, datasetId: search.get("dataset") ?? (datasets && usualDataset(datasets)) };
}

/** Where this browser last worked; on a first visit, the sample. */
function usualDataset(datasets: Dataset[]): string | undefined {
  const wanted = [localStorage.getItem(LAST_DATASET), FIRST_DATASET];
  return wanted.find((id) => datasets.some((dataset) => dataset.id === id)) ?? datasets[0]?.id;
}

export function rememberDataset(id: string): void {
  localStorage.setItem(LAST_DATASET, id);
}
