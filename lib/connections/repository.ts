import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { appError, badInput } from "@/lib/base/errors";
import { rule } from "@/lib/base/input-problems";
import { deleteSecret, readSecret, writeSecret } from "@/lib/base/secrets";
import { WAREHOUSE_KINDS } from "@/lib/engines/warehouse/drivers";
import { readWhole, type Warehouse } from "@/lib/engines/warehouse/engine";
import { msg } from "@/lib/present/messages";
import { connections } from "@/lib/store/connections";
import { datasets } from "@/lib/store/datasets";
import { db, flushStore } from "@/lib/store/db";

const name = z
  .string()
  .trim()
  .regex(/^\P{Cc}{1,200}$/u, rule("needs 1 to 200 characters", "应为 1 到 200 个字符"));

/** Without `password`, the saved one is kept, if the address is the same. */
export const connectionSchema = z.object({
  name,
  kind: z.enum(WAREHOUSE_KINDS),
  host: z
    .string()
    .trim()
    .regex(
      /^([\w.-]{1,253}|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i,
      rule("must be a host's name or IP address alone", "只能填写主机名或 IP 地址"),
    ),
  port: z.number().int().min(1).max(65535),
  database: name,
  user: name,
  tls: z.boolean().default(true),
  password: z.string().max(4000).optional(),
});

export type Connection = typeof connections.$inferSelect;
export type ConnectionView = Omit<Connection, "ownerId"> & {
  hasPassword: boolean;
  /** `owned` is whether it is the asking user's. */
  datasets: { id: string; name: string; paths: string[][]; owned: boolean }[];
};

/** All that decides who gets to see the password. */
function addressOf({ kind, host, port, user, tls }: Connection): string {
  return JSON.stringify([kind, host, port, user, tls]);
}

function passwordOf(connection: Connection): string | undefined {
  return readSecret(`connection ${connection.id}`, addressOf(connection));
}

export async function getConnection(id: string): Promise<Connection> {
  const [connection] = await db().select().from(connections).where(eq(connections.id, id));
  if (!connection) throw appError(404, msg("connection-not-found"));
  return connection;
}

export async function warehouseOf(id: string): Promise<Warehouse> {
  const connection = await getConnection(id);
  return { ...connection, password: passwordOf(connection) };
}

function datasetsOn(id: string): Promise<(typeof datasets.$inferSelect)[]> {
  return db().select().from(datasets).where(sql`json_extract(${datasets.source}, '$.connectionId') = ${id}`);
}

export async function connectionView(connection: Connection, userId: string): Promise<ConnectionView> {
  const { ownerId: _, ...shown } = connection;
  const used = (await datasetsOn(connection.id)).map(({ id, name, tables, ownerId }) => ({
    id,
    name,
    paths: tables.map(({ path = [] }) => path),
    owned: ownerId === userId,
  }));
  return { ...shown, hasPassword: Boolean(passwordOf(connection)), datasets: used };
}

export function listConnections(): Promise<Connection[]> {
  return db().select().from(connections).orderBy(connections.name);
}

/** Stores a connection only once it has answered a query, so that a slip can't break one that works. */
export async function saveConnection(
  { id, ownerId }: Pick<Connection, "id" | "ownerId">,
  { password: entered, ...fields }: z.infer<typeof connectionSchema>,
  signal: AbortSignal,
): Promise<Connection> {
  const connection = { ...fields, id, ownerId };
  if ((await datasetsOn(id)).some(({ source }) => source.kind !== fields.kind)) {
    throw badInput(msg("connection-kind-fixed"));
  }
  const password = entered ?? passwordOf(connection) ?? "";
  await readWhole({ ...connection, password }, "select 1 from information_schema.schemata limit 1", signal);
  await db().insert(connections).values(connection).onConflictDoUpdate({ target: connections.id, set: fields });
  writeSecret(`connection ${id}`, addressOf(connection), password);
  await flushStore();
  return connection;
}

export async function deleteConnection(id: string): Promise<void> {
  await getConnection(id);
  const used = await datasetsOn(id);
  if (used.length > 0) throw appError(409, msg("connection-in-use", { datasets: used.map(({ name }) => name) }));
  await db().delete(connections).where(eq(connections.id, id));
  deleteSecret(`connection ${id}`);
  await flushStore();
}
