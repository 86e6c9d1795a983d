import type { WarehouseKind } from "@/lib/engines/warehouse/drivers";
import { datasetFromTables } from "../../datasets";
import { csvOf, loadTable, type TestTable } from "../tables";
import { admin, connect, datasetOn } from "../warehouses";

const PREFIXES = {
  region: "r",
  nation: "n",
  supplier: "s",
  customer: "c",
  part: "p",
  partsupp: "ps",
  orders: "o",
  lineitem: "l",
};

/** Trino generates the rows. They get the benchmark's own column names, and its decimals in place of doubles. */
async function generate([name, prefix]: [string, string]): Promise<TestTable> {
  const described = (await admin("trino", `describe tpch.tiny.${name}`)) as string[][];
  const columns = described.map(([column, type]) => ({
    name: `${prefix}_${column}`,
    type: type === "double" ? "decimal(15, 2)" : type,
  }));
  return { name, columns, rows: await admin("trino", `select * from tpch.tiny.${name}`) };
}

const tables = await Promise.all(Object.entries(PREFIXES).map(generate));

export function tpchFile() {
  return datasetFromTables(Object.fromEntries(tables.map((table) => [`${table.name}.csv`, csvOf(table)])));
}

export async function tpchOn(kind: WarehouseKind) {
  await admin(kind, "create schema tpc");
  for (const table of tables) {
    if (kind !== "trino") {
      await loadTable(kind, "tpc", table);
      continue;
    }
    const casts = table.columns.map(({ name, type }) => `cast(${name.replace(/^\w+?_/, "")} as ${type}) as ${name}`);
    await admin(kind, `create table tpc.${table.name} as select ${casts.join(", ")} from tpch.tiny.${table.name}`);
  }
  return datasetOn(await connect(kind), ...tables.map(({ name }) => ["tpc", name]));
}
