import { shareRoutes } from "@/lib/accounts/share-routes";
import { requireBoard } from "@/lib/boards/repository";

export const { GET, PUT } = shareRoutes("board", (user, id) => requireBoard(user, id, "write"));
