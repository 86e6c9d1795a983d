import type { WarehouseKind } from "@/lib/connections/drivers";
import { updateMeanings } from "@/lib/datasets/repository";
import type { Cell } from "@/lib/engines/engine";
import { quoteName, quoteText } from "@/lib/engines/sql-text";
import { datasetFromText } from "../datasets";
import { admin, connect, datasetOn } from "./warehouses";

const cycle = <T>(list: T[], at: number) => list[at % list.length] ?? null;
const blankEvery = (step: number, at: number, value: Cell) => (at % step === step - 1 ? null : value);
// Three days apart from a Monday in ISO week 1 of the next year, over a leap day.
const moment = (at: number) => new Date(Date.UTC(2022, 11, 26 + at * 3, (at * 7) % 24, at % 60)).toISOString();

/** Each column's warehouse type and its value in a row. Trino keeps names in lower case only. */
const COLUMNS: Record<string, [type: string, value: (at: number) => Cell]> = {
  id: ["bigint", (at) => at + 1],
  name: ["varchar", (at) => `${cycle(["ann", "Bob", "Émile", "_x", "张伟", "O'Neil 5%", "a\\b"], at)} ${at}`],
  department: ["varchar", (at) => blankEvery(23, at, cycle(["IT", "sales", "Sales", "研发", "IT", "hr"], at))],
  salary: ["integer", (at) => blankEvery(17, at, 50_000 + ((at * 7919) % 60_000))],
  age: ["smallint", (at) => 21 + ((at * 13) % 41)],
  experience: ["integer", (at) => (at * 5) % 19],
  'net "amount"': ["decimal(12, 2)", (at) => blankEvery(11, at, (((at * 1237) % 9001) - 700) / 100)],
  score: ["double precision", (at) => Math.sin(at) * 3 + at / 70],
  bonus: ["integer", (at) => (at % 100 === 7 ? 9000 + at : 100 + (at % 50))],
  remote: ["boolean", (at) => blankEvery(29, at, at % 3 === 0)],
  hired: ["date", (at) => blankEvery(31, at, moment(at).slice(0, 10))],
  seen: [
    "timestamp",
    (at) =>
      moment(at + 2)
        .slice(0, 19)
        .replace("T", " "),
  ],
};
const columns = Object.entries(COLUMNS);
const rows = Array.from({ length: 300 }, (_, at) => columns.map(([, [, value]]) => value(at)));

const BANDS = "(values (21, 'young'), (22, 'young'), (30, 'middle'), (61, 'old')) as bands(years, band)";

async function fromFile() {
  const line = (cells: Cell[]) => cells.map((cell) => (typeof cell === "string" ? quoteName(cell) : cell)).join(",");
  return datasetFromText("staff.csv", [Object.keys(COLUMNS), ...rows].map(line).join("\n"));
}

async function fromWarehouse(kind: WarehouseKind) {
  const literal = (cell: Cell) => (cell === null ? "null" : quoteText(String(cell)));
  const values = rows.map((row) => `(${row.map(literal).join(", ")})`);
  const casts = columns.map(([name, [type]], at) => `cast(c${at} as ${type}) as ${quoteName(name)}`);
  const source = `(values ${values.join(", ")}) as t(${columns.map((_, at) => `c${at}`).join(", ")})`;
  await admin(kind, "create schema same");
  await admin(kind, `create table same.staff as select ${casts.join(", ")} from ${source}`);
  await admin(kind, `create table same.bands as select * from ${BANDS}`);
  const id = await connect(kind);
  const relations = [{ from: { table: "staff", column: "age" }, to: { table: "bands", column: "years" } }];
  const joined = await datasetOn(id, ["same", "staff"], ["same", "bands"]);
  return {
    staff: await datasetOn(id, ["same", "staff"]),
    joined: await updateMeanings(joined.id, () => ({ relations })),
  };
}

/** The same rows in a file and in each warehouse. `joined` adds a table of age bands. */
export async function sameData() {
  const [file, postgres, trino] = await Promise.all([fromFile(), fromWarehouse("postgres"), fromWarehouse("trino")]);
  return { file, postgres, trino };
}
