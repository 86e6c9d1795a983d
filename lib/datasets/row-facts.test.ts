import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { checkMeanings } from "@/lib/meanings/check";
import { datasets } from "@/lib/store/datasets";
import { db } from "@/lib/store/db";
import { datasetFromText } from "@/test/datasets";
import { inNaturalOrder } from "./label-order";
import { getDataset, updateMeanings } from "./repository";
import { rowFacts } from "./row-facts";

const factsOf = async (...lines) => rowFacts(await datasetFromText("t.csv", lines.join("\n")), "t");
const LINES = ["Invoice No,Item,Amount,Invoice Total", "A1,pen,1,3", "A1,ink,2,3", "A2,pen,5,5"];

test("an amount repeats on the lines of a document", async () => {
  expect(await factsOf(...LINES)).toMatchObject({
    key: ["Invoice No", "Item"],
    repeats: [{ column: "Invoice Total", per: "Invoice No" }],
  });
  const { repeats } = await factsOf("订单号,商品,运费", "A1,笔,8", "A1,墨,8", "A2,笔,5");
  expect(repeats).toEqual([{ column: "运费", per: "订单号" }]);
});

test.each([
  ["a wage paid every month", "Employee ID,Month,Employee Salary", "E1,Jan,5", "E1,Feb,5", "E2,Jan,7"],
  ["a product's price", "Product ID,Shop,Product Price", "P1,a,5", "P1,b,5", "P2,a,7"],
  ["a duplicated row", "Order ID,Shop,Order Total", "A1,a,5", "A1,a,5", "A2,a,7"],
])("%s is no repeated amount", async (_, ...lines) => {
  expect((await factsOf(...lines)).repeats).toEqual([]);
});

test("what the sample suggests must hold in the later rows", async () => {
  const lines = range(3000).map((at) => `L${at},O${at >> 1},${at >> 1}`);
  const header = "Line ID,Order ID,Order Total";
  expect(await factsOf(header, ...lines)).toMatchObject({ noun: "line", key: ["Line ID"], repeats: [{}] });
  expect(await factsOf(header, ...lines, "L0,O0,9")).toEqual({
    scenarios: [],
    repeats: [],
    spans: [],
    lists: [],
    orders: [],
  });
});

test("spans and lists are found, but not in a birthday or a place", async () => {
  const { spans, lists } = await factsOf(
    "Born,Joined,Left,Skills,Office",
    '1990-01-01,2020-01-05,,SQL; Excel,"Austin, TX"',
    '1991-01-01,2021-01-05,2022-03-01,Excel,"Dallas, TX"',
    '1992-01-01,2021-02-05,,Go; SQL,"Reno, NV"',
  );
  expect(spans).toEqual([{ start: "Joined", end: "Left" }]);
  expect(lists).toEqual([{ column: "Skills", separator: ";" }]);
});

test.each([
  "Jan|Feb|Sept.|December",
  "2月|9月|10月",
  "二月|十月|十一月",
  "周一|周三|周日",
  "Strongly disagree|Disagree|Neither agree nor disagree|Agree|N/A",
  "非常不满意|不满意|一般|满意|非常满意",
  "L1|L2|L10",
  "Under 18|18-24|25-34|65+",
  "5千以下|5千-1万|1-2万|2万以上",
])("%s are in order", (list) => {
  expect(inNaturalOrder(list.split("|").reverse())).toEqual(list.split("|"));
});

test("other labels have no order", () => {
  expect(inNaturalOrder(["May", "April", "Tom"])).toBeUndefined();
  expect(inNaturalOrder(["Boeing 747", "Airbus 320"])).toBeUndefined();
});

test("the owner's word replaces a finding, unless the rows contradict it", async () => {
  const dataset = await datasetFromText("t.csv", LINES.join("\n"));
  const change = await checkMeanings(dataset, { rows: [{ table: "t", noun: "line", repeats: [] }] });
  const corrected = await updateMeanings(dataset.id, () => change);
  expect(rowFacts(corrected, "t")).toMatchObject({ noun: "line", key: ["Invoice No", "Item"], repeats: [] });
  const untrue = { rows: [{ table: "t", repeats: [{ column: "Amount", per: "Invoice No" }] }] };
  await expect(checkMeanings(dataset, untrue)).rejects.toMatchObject({ detail: { code: "meaning-not-repeated" } });
});

test("a table that was stored without facts gets them when it is opened", async () => {
  const dataset = await datasetFromText("t.csv", LINES.join("\n"));
  const tables = dataset.tables.map(({ facts, ...table }) => table);
  const source = { ...dataset.source, file: `../${dataset.id}/${dataset.source.file}` };
  await db()
    .insert(datasets)
    .values({ ...dataset, id: "earlier", tables, source });
  expect(rowFacts(await getDataset("earlier"), "t")).toEqual(rowFacts(dataset, "t"));
  const [stored] = await db().select().from(datasets).where(eq(datasets.id, "earlier"));
  expect(stored).toMatchObject({ updatedAt: dataset.updatedAt, tables: [{ facts: { key: ["Invoice No", "Item"] } }] });
});
