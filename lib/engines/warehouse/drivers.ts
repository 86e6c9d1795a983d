import { mysqlDriver } from "../mysql/driver";
import { postgresDriver } from "../postgres/driver";
import { trinoDriver } from "../trino/driver";
import type { Product } from "./driver";

/** The one list of warehouses: types, the API and the connection dialog all follow it. */
export const DRIVERS = { postgres: postgresDriver, mysql: mysqlDriver, trino: trinoDriver };

export type WarehouseKind = keyof typeof DRIVERS;
export const WAREHOUSE_KINDS = Object.keys(DRIVERS) as WarehouseKind[];

export type Products = Record<WarehouseKind, Product>;
export const PRODUCTS = Object.fromEntries(WAREHOUSE_KINDS.map((kind) => [kind, DRIVERS[kind].product])) as Products;
