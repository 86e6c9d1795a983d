import { DuckDBInstance } from "@duckdb/node-api";
import { datasetPath } from "@/lib/datasets/files";
import { updateDataset } from "@/lib/datasets/repository";
import { datasetFromText } from "@/test/datasets";

const TABLES = {
  orders: `Name,Customer,Amount,Units,Paid,Day,At,Year
o1,1,10.50,1,true,2023-01-10,2023-01-10 09:00:00,2023
o2,1,20.00,2,false,2024-01-20,2024-01-20 10:30:00,2024
o3,2,5.00,,true,2024-02-29,,2024
o4,9,1.00,4,,,2024-03-01 23:00:00,2024
`,
  customers: "Id,Name,Country,Credit\n1,Ann,FR,100\n2,Bo,FR,50\n3,Cy,CN,7\n",
  countries: "Code,Continent\nFR,Europe\nCN,Asia\n",
  notes: "Text,Stars\nfine,3\n",
};
const key = (from, to) => ({ from: { table: from[0], column: from[1] }, to: { table: to[0], column: to[1] } });
const relations = [
  key(["orders", "Customer"], ["customers", "Id"]),
  key(["customers", "Country"], ["countries", "Code"]),
];

/** Orders that point to customers that point to countries, and a table that is related to none. */
export async function shopDataset(replaced = {}) {
  const parts = await Promise.all(
    Object.entries({ ...TABLES, ...replaced }).map(([name, text]) => datasetFromText(`${name}.csv`, text)),
  );
  const instance = await DuckDBInstance.create(datasetPath(parts[0].id, "all.duckdb"));
  const connection = await instance.connect();
  for (const {
    id,
    source,
    tables: [{ name }],
  } of parts)
    await connection.run(
      `attach '${datasetPath(id, source.file)}' as p (read_only); create table ${name} as from p.${name}; detach p`,
    );
  connection.closeSync();
  instance.closeSync();
  return updateDataset(parts[0].id, ({ source, meanings }) => ({
    source: { ...source, file: "all.duckdb" },
    tables: parts.flatMap(({ tables }) => tables),
    meanings: { ...meanings, relations },
  }));
}
