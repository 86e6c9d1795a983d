import { requireBoard } from "@/lib/boards/repository";
import { shareRoutes } from "@/lib/http/share-routes";

export const { GET, PUT } = shareRoutes("board", (user, id) => requireBoard(user, id, "write"));
