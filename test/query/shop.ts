import { Readable } from "node:stream";
import { updateDataset } from "@/lib/datasets/repository";
import { addTables } from "@/lib/ingest/import-file";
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
  const [first, ...others] = Object.entries({ ...TABLES, ...replaced });
  let dataset = await datasetFromText(`${first[0]}.csv`, first[1]);
  for (const [name, text] of others)
    dataset = await addTables(dataset, { name: `${name}.csv`, body: Readable.from([Buffer.from(text)]) });
  return updateDataset(dataset.id, ({ meanings }) => ({ meanings: { ...meanings, relations } }));
}
