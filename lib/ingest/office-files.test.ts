import { describe, expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { contents, readFile } from "@/test/read-file";
import { reread } from "./corrections";
import { fileRows, rowsQuery } from "./file-rows";
import { recipesOf } from "./recipe";

const lines = (text: string) => text.split(" / ");
const lastColumn = async (text: string) => (await readFile(lines(text))).rows.map((row) => row.at(-1));

test.each([
  ["a total in any word", "Miasto,Suma / Kraków,1234 / Łódź,877 / Gdańsk,455 / Razem,2566", [1234, 877, 455]],
  ["the whole above its parts", "Land,Export / Welt,2566 / A,1234 / B,877 / C,455", [1234, 877, 455]],
  ["round figures that add up by chance", "Item,Qty / a,10 / b,20 / c,30 / d,60", [10, 20, 30, 60]],
  ["a blank category", "Name,Team,Pay / Ann,A,20 / Bo,B,30 / Cy,,50 / Di,A,40", [20, 30, 50, 40]],
  [
    "subtotals in any word",
    "Area,Rep,Item,Sales / N,Ann,a,120.5 / N,Bo,b,77.25 / N,Toplam,,197.75 / S,Cy,a,33.1 / S,Di,c,410 / S,Toplam,,443.1 / Genel,,,640.85",
    [120.5, 77.25, 33.1, 410],
  ],
  [
    "sections whose totals differ",
    "Date,Item,Cost / 2025-01-02,a,10 / 2025-01-03,b,20 / January total,,35 / 2025-02-02,a,11 / February total,,40",
    [10, 20, 11],
  ],
  [
    "a supplier without a date",
    "To,Date,Paid / Acme,2025-01-02,100 / Total Gas Ltd,,250 / Bolt,2025-01-09,75",
    [100, 250, 75],
  ],
  ["a supplier just above the total", "To,Paid / Acme,100 / Bolt,75 / Total Gas Ltd,250 / Total,425", [100, 75, 250]],
  [
    "an invoice's tax",
    "Item,Text,Qty,Net / A,pen,2,20.5 / B,ink,1,31.25 / ,,Subtotal,51.75 / ,,VAT,10.35 / ,,Total,62.1",
    [20.5, 31.25],
  ],
  ["a closing balance", "Date,To,Paid / 2025-03-01,a,5 / 2025-03-02,b,7 / ,Closing balance,900", [5, 7]],
  [
    "pending payments",
    "Date,To,Paid / 2025-03-01,a,5 / 2025-03-02,b,7 / 2025-03-03,c,9 /  / ,d,4 / ,e,19",
    [5, 7, 9, 4, 19],
  ],
  [
    "an account's totals",
    "State,Ad,Cost / on,a,310 / off,b,120 / Total: Ads,--,430 / Total: Account,--,470",
    [310, 120],
  ],
  [
    "a key that begins like a note",
    "品名,规格,产地,库位,批号,数量 / 纱布,a,b,c,d,5 / 棉签,a,b,c,d,7 / 注射器,,,,,9",
    [5, 7, 9],
  ],
  [
    "sparse records that add up by chance",
    "Id,Firm,Due,Cost / 1,a,2025-01-02,10.5 / 2,b,2025-01-03,50 / 3,c,2025-01-04,9.5 / 4,远山,,70 / 5,,,",
    [10.5, 50, 9.5, 70, null],
  ],
  [
    "a sparse last record that adds up by chance",
    "Id,Firm,Due,Cost / 1,a,2025-01-02,10.5 / 2,b,2025-01-03,50 / 3,c,2025-01-04,9.5 / 4,,,70",
    [10.5, 50, 9.5, 70],
  ],
  [
    "sparse records after an empty row",
    "Id,Firm,Due,Cost / 1,a,2025-01-02,10.5 / 2,b,2025-01-03,50 / 3,c,2025-01-04,9.5 /  / 4,,,12 / 5,,,8",
    [10.5, 50, 9.5, 12, 8],
  ],
  [
    "sparse records after a total",
    "Id,Firm,Due,Cost / 1,a,2025-01-02,10.5 / 2,b,2025-01-03,50 / 3,c,2025-01-04,9.5 / ,Total,,70 / 4,d,,12",
    [10.5, 50, 9.5, 12],
  ],
  [
    "a numbered total",
    "Id,Firm,Due,Cost / 1,a,2025-01-02,10.5 / 2,b,2025-01-03,50 / 3,c,2025-01-04,9.5 / 4,Total,,70",
    [10.5, 50, 9.5],
  ],
  [
    "a total that adds up the identifiers too",
    "Id,Firm,Due,Cost / 1,a,2025-01-02,10.5 / 2,b,2025-01-03,50 / 3,c,2025-01-04,9.5 / 6,,,70",
    [10.5, 50, 9.5],
  ],
  ["a code with no figure", "Order,Firm,Due,Cost / A1,a,2025-01-02,5 / A2,b,2025-01-03,7 /  / A3,,,", [5, 7, null]],
  [
    "subtotals that repeat their order's number",
    "Order No,Item,Cost / A1,a,120.5 / A1,b,30 / A1,,150.5 / A2,a,11.25 / A2,c,4 / A2,,15.25",
    [120.5, 30, 11.25, 4],
  ],
  [
    "a small subtotal with no label",
    "Date,Item,Cost / 2025-01-02,a,10 / 2025-01-03,b,20 / ,,30 / 2025-02-02,a,11 / 2025-02-03,c,4",
    [10, 20, 11, 4],
  ],
  [
    "a subtotal of a later section alone",
    "Date,Item,Cost / 2025-01-02,a,10 / 2025-01-03,b,20 / 2025-02-02,a,110 / 2025-02-03,c,43 / 2025-02-04,c,41 / ,,194 / 2025-03-03,c,4",
    [10, 20, 110, 43, 41, 4],
  ],
  [
    "subtotals with no label above their parts",
    "Date,Item,Cost / ,,153.5 / 2025-02-02,a,110.5 / 2025-02-03,c,43 / ,,461.5 / 2025-03-03,c,41.5 / 2025-03-04,c,420",
    [110.5, 43, 41.5, 420],
  ],
  [
    "a figure alone that is no sum",
    "Date,Item,Cost / 2025-01-02,a,10 / 2025-01-03,b,20 / ,,35 / 2025-02-02,a,11",
    [10, 20, 35, 11],
  ],
])("rows: %s", async (_, text, figures) => expect(await lastColumn(text)).toEqual(figures));

test.each([
  ["stock names", "Column1,Column2,Column3"],
  ["a title as pandas leaves it", "Monthly sales,Unnamed: 1,Unnamed: 2"],
  ["a label with its value", "Store,Leeds Central,"],
])("the header is found below %s", async (_, above) => {
  expect((await readFile([above, "Item,Qty,Price", "pen,1,2.5", "ink,4,9"])).names).toEqual(["Item", "Qty", "Price"]);
});

describe("blocks", () => {
  const block = (title: string, sales: number) => [title, "Rep,Calls,Sales", `Ann,4,${sales}`, "Bo,7,22", ""];
  const sizes = ({ dataset }) => dataset.tables.map(({ name, rowCount }) => [name, rowCount]);

  test("under different titles are tables, and pages are not", async () => {
    const months = await readFile([...block("January", 10), ...block("February", 15)]);
    expect(sizes(months)).toEqual([
      ["January", 2],
      ["February", 2],
    ]);
    expect(sizes(await readFile([...block("Calls page 1", 10), ...block("Calls page 2", 15)]))).toEqual([["file", 4]]);
  });

  test("that a stored recipe read as one stay one", async () => {
    const { dataset } = await readFile([...block("January", 10), ...block("February", 15)]);
    recipesOf(dataset)[0].parts[0].sheets = [""];
    expect((await contents(await reread(dataset, "January", {}))).rows).toHaveLength(4);
  });

  test.each([12, 3000])("below %i rows are tables", async (length) => {
    const rows = range(length).map((at) => `2025-03-14,P${at % 7},${at}`);
    const read = await readFile(["Date,Payee,Amount", ...rows, "", "Kategorie,Betrag", "K0,120.5", "K1,99"]);
    expect([read.types, read.rows.length]).toEqual([["date", "text", "integer"], length]);
    expect((await contents(read.dataset, 1)).rows.flat()).toEqual(["K0", 120.5, "K1", 99]);
  });
});

test.each([
  ["Amount", ["45.20", "1200.00 CR"], [45.2, -1200]],
  ["Amount", ["9.00 dr", "3.00 cr"], [-9, 3]],
  ["Amount", ["5 Cr", "1.2 Cr"], ["5 Cr", "1.2 Cr"]],
  ["Amount", ["`12.50", "`7"], [12.5, 7]],
  ["Amount", ["2.5 p", "3.1 ep"], [2.5, 3.1]],
  ["Amount", ["5 usd", "7 eur"], ["5 usd", "7 eur"]],
  ["Period", ["2019 (Q1)", "2019 (Q2)"], ["2019 (Q1)", "2019 (Q2)"]],
  ["Due", ["2025-03-01", "2025-03-09 (estimated)"], ["2025-03-01", "2025-03-09"]],
  ["日付", ["2025/3/1(土)", "2025/3/2(日)"], ["2025-03-01", "2025-03-02"]],
  ["At", ["2025-03-29T23:30+01:00", "2025-03-31T00:30+02:00"], ["2025-03-29T23:30:00", "2025-03-31T00:30:00"]],
  ["At", ["8 Mar 2025 23:10 PST", "10 Mar 2025 01:10 PDT"], ["2025-03-08T23:10:00", "2025-03-10T01:10:00"]],
  ["Talk time", ["00:12:30", "01:02:03"], [750, 3723]],
  ["Logged", ["1h 30m", "45m"], [5400, 2700]],
  ["Logged", ["26:00:00", "-0:00:05"], [93_600, -5]],
  ["Start", ["09:00:00", "10:30:00"], ["09:00:00", "10:30:00"]],
])("%s: %j", async (name, cells, values) => {
  const { rows } = await readFile([`Row,${name}`, ...cells.map((cell, at) => `${at},${cell}`)]);
  expect(rows.map(([, value]) => value)).toEqual(values);
});

test("cells that held a value and are blank are counted, and marks for no value are not", async () => {
  const { columns } = await readFile([
    "n,Paid",
    ...range(30).map((at) => `${at},${at}.5`),
    "30,ask Bo",
    "31,#REF!",
    "32,n/a",
  ]);
  expect(columns[1].profile).toMatchObject({ blanks: 3, unread: 2 });
});

test("the user's word on a row goes before the evidence", async () => {
  const { dataset } = await readFile(lines("Shop,Sales / ,t / North,120 /  / Test,999 / South,340 / Total,1459"));
  const states = async (of, query = {}) =>
    (await fileRows(of, "file", rowsQuery.parse(query))).rows.map(({ row, state }) => `${row} ${state}`);
  expect(await states(dataset)).toEqual(["1 fixed", "2 extras", "3 data", "5 data", "6 data", "7 totals"]);
  const { file } = recipesOf(dataset)[0].parts[0].original;
  const rows = [
    { file, sheet: "", row: 5, keep: false },
    { file: "another", sheet: "", row: 3, keep: false },
  ];
  const changed = await reread(dataset, "file", { rows });
  expect((await contents(changed)).rows.flat()).toEqual(["North", 120, "South", 340]);
  expect(await states(changed, { show: "aside", find: "test" })).toEqual(["5 chosen"]);
});
