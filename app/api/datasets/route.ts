import { listDatasets } from "@/lib/datasets/repository";
import { toDataset } from "@/lib/datasets/view";
import { route } from "@/lib/http/route";

export const GET = route(async ({ user, locale }) => ({
  datasets: (await listDatasets(user)).map((dataset) => toDataset(dataset, user, locale)),
}));
