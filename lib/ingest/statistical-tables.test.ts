import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { readFile } from "@/test/read-file";

test("a rating of Average is no average of the year and month beside it", async () => {
  const ratings = ["Good", "Poor", "Average", "Good", "Good", "Average"];
  const lines = [2023, 2024].flatMap((year) => ratings.map((rating, at) => `Inn ${at},${rating},${year},1,${2 ** at}`));
  const { rows, codes } = await readFile(["Hotel,Rating,Year,Month,Rooms", ...lines]);
  expect([rows.length, codes]).toEqual([12, []]);
});

test("a label on most rows is a category, though its round figures add up by chance", async () => {
  const lines = range(8).flatMap((at) => [
    `Single,${5000},${at}1`,
    ...range(3).map((n) => `All,${5000 * (n + 1)},${at}${n + 3}`),
  ]);
  const { rows } = await readFile([
    "Status,Band,Returns",
    "Single,5000,7",
    ...lines.map((line) => line.replace(/,0/, ",")),
  ]);
  expect(rows).toHaveLength(33);
});

test("suppressed figures are blanks, and a last total without figures is set aside", async () => {
  const { rows, types } = await readFile([
    "#,Area,Median",
    "1,Hull,#",
    "2,Ely,310",
    "3,Bath,!",
    "4,York,295",
    ",Column Total,-",
  ]);
  expect(types).toEqual(["integer", "text", "integer"]);
  expect(rows.map((row) => row[2])).toEqual([null, 310, null, 295]);
});

test("calling codes keep their plus", async () => {
  const { rows } = await readFile(["country,callingCodes", "Peru,+51", "Japan,+81"]);
  expect(rows[0]).toEqual(["Peru", "+51"]);
});

test("a header may name only the columns after the row labels", async () => {
  const { names, rows } = await readFile([",,unit", "Sector,Farming,M EUR", "Sector,Mining,M EUR", "Account,Water,m3"]);
  expect([names.at(-1), rows.length]).toEqual(["unit", 3]);
});

test("rows that run on into lists lose neither their header nor their shorter fellows", async () => {
  const list = range(40).map((at) => `P${at}`);
  const line = (places: string[]) => ["Atlas", "web", "grid", "open", "yearly", "draft", ...places].join();
  const { names, rows } = await readFile([
    "Source,Channel,Kind,Licence,Period,Status,Places",
    ...[list, list, list, list, ["P1"], ["P2"]].map(line),
  ]);
  expect([names[0], rows.length]).toEqual(["Source", 6]);
});

test("after two empty rows, a table starts whatever its names are", async () => {
  const { dataset } = await readFile([
    ...["crop,north,south", "oats,1.5,2", "rye,3,4.5", "hops,2,2.5", "", ""],
    ...["pest,spread,harm", "aphid,wind,0.2", "slug,soil,0.4", "mite,seed,0.1"],
  ]);
  expect(dataset.tables.map(({ rowCount }) => rowCount)).toEqual([3, 3]);
});

test("a comment with as many commas as the header is no part of it", async () => {
  const comment = "# Taken from the yearly return of each harbour office, rounded to tonnes, not yet audited";
  const { names } = await readFile([comment, "Port,Ships,Cargo", "Hull,12,510", "Leith,7,120"]);
  expect(names).toEqual(["Port", "Ships", "Cargo"]);
});
