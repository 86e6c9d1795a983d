import { expect, inject } from "vitest";
import { POST as createDataset } from "@/app/api/connections/[id]/datasets/route";
import { POST as createConnection } from "@/app/api/connections/route";
import type { WarehouseKind } from "@/lib/connections/warehouse";
import { getDataset } from "@/lib/datasets/repository";
import { callRoute } from "../call-route";
import { postgresAdmin } from "./postgres-server";
import { trinoAdmin } from "./trino-server";

export const KINDS: WarehouseKind[] = ["postgres", "trino"];

export async function admin(kind: WarehouseKind, sql: string) {
  return (await (kind === "postgres" ? postgresAdmin(inject(kind), sql) : trinoAdmin(inject(kind), sql))).rows;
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

/** Two tables that no scan could finish within the time limit. */
export async function hugeDataset(kind: WarehouseKind) {
  if (kind === "trino") {
    return datasetOn(await connect(kind, { database: "tpch" }), ["sf1000", "lineitem"], ["sf1000", "partsupp"]);
  }
  const rows = "select a as order_id, md5(b::text) as code from generate_series(1, 1e5) a, generate_series(1, 1e5) b";
  for (const name of ["lines", "orders"]) await admin(kind, `create or replace view ${name} as ${rows}`);
  return datasetOn(await connect(kind), ["public", "lines"], ["public", "orders"]);
}
