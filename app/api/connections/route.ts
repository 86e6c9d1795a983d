import { newId } from "@/lib/base/ids";
import { connectionSchema, connectionView, listConnections, saveConnection } from "@/lib/connections/repository";
import { PRODUCTS } from "@/lib/engines/warehouse/drivers";
import { adminRoute } from "@/lib/http/route";

export const GET = adminRoute(async ({ user }) => ({
  connections: await Promise.all((await listConnections()).map((connection) => connectionView(connection, user.id))),
  products: PRODUCTS,
}));

export const POST = adminRoute(async ({ user, body, signal }) => {
  const connection = await saveConnection({ id: newId(), ownerId: user.id }, await body(connectionSchema), signal);
  return Response.json(await connectionView(connection, user.id), { status: 201 });
});
