import { requireDataset } from "@/lib/datasets/repository";
import { shareRoutes } from "@/lib/http/share-routes";

export const { GET, PUT } = shareRoutes("dataset", (user, id) => requireDataset(user, id, "write"));
