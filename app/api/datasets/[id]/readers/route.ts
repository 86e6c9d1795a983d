import { shareRoutes } from "@/lib/accounts/share-routes";
import { requireDataset } from "@/lib/datasets/repository";

export const { GET, PUT } = shareRoutes("dataset", (user, id) => requireDataset(user, id, "write"));
