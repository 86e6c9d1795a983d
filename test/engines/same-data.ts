import type { StoredDataset } from "@/lib/datasets/dataset";
import { updateMeanings } from "@/lib/datasets/repository";
import type { Cell } from "@/lib/engines/engine";
import type { WarehouseKind } from "@/lib/engines/warehouse/drivers";
import type { Result } from "@/lib/results/result";
import { datasetFromTables, datasetFromText } from "../datasets";
import { csvOf, loadTable, type TestTable } from "./tables";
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
const staff: TestTable = {
  name: "staff",
  columns: columns.map(([name, [type]]) => ({ name, type })),
  rows: Array.from({ length: 300 }, (_, at) => columns.map(([, [, value]]) => value(at))),
};
const bands: TestTable = {
  name: "bands",
  columns: [
    { name: "years", type: "integer" },
    { name: "band", type: "varchar" },
  ],
  rows: [
    [21, "young"],
    [22, "young"],
    [30, "middle"],
    [61, "old"],
    [99, "ancient"],
  ],
};
/** Its departments are partly the staff's, partly alike but for case or an accent, and one is blank. */
const budgets: TestTable = {
  name: "budgets",
  columns: [
    { name: "department", type: "varchar" },
    { name: "budget", type: "decimal(9, 2)" },
  ],
  rows: [
    ["IT", 1000.5],
    ["Sales", 200],
    ["Sales", 30.25],
    ["HR", 4],
    ["sáles", 5],
    ["研发", null],
    [null, 7],
  ],
};
const TABLES = [staff, bands, budgets];

function related({ id }: StoredDataset) {
  const relations = [{ from: { table: "staff", column: "age" }, to: { table: "bands", column: "years" } }];
  return updateMeanings(id, () => ({ relations }));
}

export async function sameFile() {
  const files = Object.fromEntries(TABLES.map((table) => [`${table.name}.csv`, csvOf(table)]));
  return {
    staff: await datasetFromText("staff.csv", csvOf(staff)),
    joined: await related(await datasetFromTables(files)),
  };
}

/** The same rows in a warehouse. `joined` has the other tables too. */
export async function sameOn(kind: WarehouseKind) {
  await admin(kind, "create schema same");
  for (const table of TABLES) await loadTable(kind, "same", table);
  const id = await connect(kind);
  const joined = await datasetOn(id, ...TABLES.map(({ name }) => ["same", name]));
  return { staff: await datasetOn(id, ["same", "staff"]), joined: await related(joined) };
}

/** Engines add doubles in different orders, so fractions need agree only to ten digits. */
export function comparable({ columns, rows, rowCount, totals }: Result) {
  const rounded = (cell: unknown) => (typeof cell === "number" ? Number(cell.toPrecision(10)) + 0 : cell);
  return {
    columns: columns.map(({ name, type }) => [name, type]),
    rows: rows.map((row) => row.map(rounded)),
    rowCount,
    totals: totals?.map(rounded),
  };
}
