import { expect, inject } from "vitest";
import { POST as createDataset } from "@/app/api/connections/[id]/datasets/route";
import { POST as createConnection } from "@/app/api/connections/route";
import { getDataset } from "@/lib/datasets/repository";
import { WAREHOUSE_KINDS, type WarehouseKind } from "@/lib/engines/warehouse/drivers";
import { warehouseEngine } from "@/lib/engines/warehouse/engine";
import { callRoute } from "../call-route";
import { mysqlAdmin } from "./mysql-server";
import { postgresAdmin } from "./postgres-server";
import { trinoAdmin } from "./trino-server";

export const KINDS = WAREHOUSE_KINDS;

export async function admin(kind: WarehouseKind, sql: string, changes = {}) {
  const run = { postgres: postgresAdmin, mysql: mysqlAdmin, trino: trinoAdmin }[kind];
  return (await run({ ...inject(kind), ...changes }, sql)).rows as unknown[][];
}

export function connectionBody(kind: WarehouseKind, changes = {}) {
  return { name: kind, kind, tls: false, ...inject(kind), ...changes };
}

async function createdId(response: Response) {
  const body = await response.json();
  expect(response.status, JSON.stringify(body)).toBe(201);
  return body.id as string;
}

export async function connect(kind: WarehouseKind, changes = {}) {
  return createdId(await callRoute(createConnection, { body: connectionBody(kind, changes) }));
}

export async function datasetOn(id: string, ...tables: string[][]) {
  return getDataset(await createdId(await callRoute(createDataset, { params: { id }, body: { tables } })));
}

/** An engine for an address that need not work. */
export function engineAt(kind: WarehouseKind, changes = {}) {
  return warehouseEngine(kind, async () => connectionBody(kind, changes));
}

/** The error with which a connection is refused. */
export async function refusedWith(kind: WarehouseKind, changes: object) {
  return (await (await callRoute(createConnection, { body: connectionBody(kind, changes) })).json()).error;
}

/** Two tables that no scan could finish within the time limit. */
export async function hugeDataset(kind: WarehouseKind) {
  if (kind === "trino") {
    return datasetOn(await connect(kind, { database: "tpch" }), ["sf1000", "lineitem"], ["sf1000", "partsupp"]);
  }
  if (kind === "mysql") {
    const series = "with recursive s(n) as (select 1 union all select n + 1 from s where n < 1000) select n from s";
    await admin(kind, `create table if not exists series as ${series}`);
    const rows = "select a.n as order_id, hex(b.n * c.n + d.n) as code from series a, series b, series c, series d";
    for (const name of ["lines", "orders"]) await admin(kind, `create or replace view "${name}" as ${rows}`);
    return datasetOn(await connect(kind), ["shop", "lines"], ["shop", "orders"]);
  }
  const rows = "select a as order_id, md5(b::text) as code from generate_series(1, 1e5) a, generate_series(1, 1e5) b";
  for (const name of ["lines", "orders"]) await admin(kind, `create or replace view ${name} as ${rows}`);
  return datasetOn(await connect(kind), ["public", "lines"], ["public", "orders"]);
}
