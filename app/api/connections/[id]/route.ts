import {
  connectionSchema,
  connectionView,
  deleteConnection,
  getConnection,
  saveConnection,
} from "@/lib/connections/repository";
import { adminRoute } from "@/lib/http/route";

export const PUT = adminRoute<{ id: string }>(async ({ user, params, body, signal }) => {
  const connection = await saveConnection(await getConnection(params.id), await body(connectionSchema), signal);
  return connectionView(connection, user.id);
});

export const DELETE = adminRoute<{ id: string }>(({ params }) => deleteConnection(params.id));
