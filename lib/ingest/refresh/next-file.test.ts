import { readdirSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { range, sum, unique } from "@/lib/base/lists";
import { datasetPath } from "@/lib/datasets/files";
import { updateDataset, updateMeanings } from "@/lib/datasets/repository";
import { newBoard, SHOP, TOTAL } from "@/test/boards";
import { datasetFromText, uploadOfText } from "@/test/datasets";
import { append, appendAll, draftOf, previewOf, start } from "@/test/next-file";
import { contents } from "@/test/read-file";
import { reread, undoChange } from "../corrections";
import { addTables } from "../import-file";
import { recipesOf } from "../recipe";
import { sweepDatasetFolders } from "../sweep";
import { applyDraft } from "./drafts";

const cells = async (dataset, at) => (await contents(dataset)).rows.map((row) => row.at(at));
const correct = (dataset, options, file = undefined) => reread(dataset, dataset.tables[0].name, options, { file });
const undo = (dataset) => undoChange(dataset, dataset.tables[0].name);
const preview = async (first, next) => previewOf(await draftOf(await start(first), next));
const withRecipe = (dataset, recipe) => updateDataset(dataset.id, ({ source }) => ({ source: { ...source, recipe } }));

describe("the overlap", () => {
  test("is by a key, says what a range of dates would lose, and can be undone", async () => {
    const january = await start("jan.csv");
    const before = (await contents(january)).rows;
    const draft = await draftOf(january, "feblate.csv");
    expect((await previewOf(draft)).overlap).toMatchObject({ column: "Order ID", lacking: 0, totals: { rows: 601 } });
    const overlap = { column: "Order Date" };
    expect((await previewOf(draft, { overlap })).overlap).toMatchObject({ lacking: 270, totals: { rows: 331 } });
    await applyDraft(draft, { mode: "append", overlap });
    const undone = await undo(await updateMeanings(january.id, () => ({})));
    expect([(await contents(undone)).rows, readdirSync(datasetPath(january.id)).length]).toEqual([before, 2]);
    await expect(async () => undo(undone)).rejects.toThrow("no change to undo");
  });

  test.each([
    ["a serial number that starts again", "No,Item,Sales|1,pen,5|2,ink,6", "No,Item,Sales|1,cup,7|2,mug,9", 4],
    [
      "staff numbers in monthly lists",
      "Staff ID,Born,Month,Pay|E1,1990-01-13,2024-01-01,5|E2,1980-01-13,2024-01-01,6",
      "Staff ID,Born,Month,Pay|E1,1990-01-13,2024-02-01,5|E2,1980-01-13,2024-02-01,6",
      4,
    ],
    [
      "a late row without a key",
      "Day,Shop,Sales|2024-01-05,A,1|2024-01-06,A,2|2024-01-07,A,4",
      "Day,Shop,Sales|2024-01-05,B,8|2024-02-01,A,16",
      5,
    ],
    [
      "the lines of an order that comes again",
      "Order ID,Day,Item,Sales|O1,2024-01-05,pen,1|O2,2024-01-06,pen,2|O2,2024-01-06,ink,4|O3,2024-01-07,ink,3",
      "Order ID,Day,Item,Sales|O2,2024-01-06,pen,2|O2,2024-01-06,ink,5|O4,2024-02-01,ink,9",
      5,
    ],
  ])("that is proposed loses nothing with %s", async (_, first, next, rows) => {
    expect((await preview(first.split("|"), next.split("|"))).overlap).toMatchObject({ lacking: 0, totals: { rows } });
  });

  test("of 100 files is replaced again after a correction", { timeout: 120_000 }, async () => {
    const dataset = await append(await start(["id,n", "1,1", "2,2"]), ["id,n", "2,20", "3,30"], { column: "id" });
    const [recipe] = recipesOf(dataset);
    const parts = [recipe.parts[0], ...range(100).map(() => recipe.parts[1])];
    const long = await withRecipe(dataset, { tables: [{ ...recipe, parts }] });
    expect(await cells(await correct(long, { types: [{ column: "id", type: "text" }] }), 1)).toEqual([1, 20, 30]);
  });
});

describe("each file keeps its own reading", () => {
  test("its header row", async () => {
    const both = await append(await correct(await start("hdr.csv"), { headerRow: 2 }), "hdr2.csv");
    const retyped = await correct(both, {
      ...recipesOf(both)[0].options,
      types: [{ column: "Sales", type: "number" }],
    });
    expect(sum(await cells(retyped, -1))).toBe(663);
  });

  test("its encoding, which later files of the first kind still get", async () => {
    const both = await append(await correct(await start("polish.csv"), { encoding: "windows-1250" }), "polish2.csv");
    const all = await append(both, iconv.encode("City;Sales\nŁódź;7\n", "windows-1250"));
    expect(unique(await cells(all, 0))).toEqual(["Łódź", "Kraków", "Gdańsk"]);
  });

  test.each([0, undefined])("when it is corrected later (file %s)", async (file) => {
    const both = await appendAll(["polish.csv", "polish2.csv"]);
    expect(unique(await cells(await correct(both, { encoding: "windows-1250" }, file), 0))).toHaveLength(3);
  });

  test("its separator, date order and decimal mark, unless its cells leave them open", async () => {
    const options = { separator: ";", dateOrder: "dmy", decimal: "," };
    let dataset = await correct(await start(["Day;Sales", "02/01/2024;1,5"]), options);
    dataset = await append(dataset, ["Day,Sales", "02/13/2024,2.25"]);
    dataset = await append(dataset, ["Day;Sales", "04/03/2024;1,250"]);
    expect((await contents(dataset)).rows).toEqual([
      ["2024-01-02", 1.5],
      ["2024-02-13", 2.25],
      ["2024-03-04", 1.25],
    ]);
  });
});

describe("several files are read as one", () => {
  test("a later file proves the order of an earlier one's dates", async () => {
    const { rows, codes } = await contents(await appendAll(["us_jan.csv", "us_feb.csv"]));
    expect([rows[1][0], rows[11][0], codes]).toEqual(["2024-01-02", "2024-02-02", ["appended"]]);
  });

  test("with no proof, one order is assumed for all", async () => {
    const dataset = await appendAll([
      ["Day,n", "10/11/2024,1"],
      ["Day,n", "9/5/2024,1"],
    ]);
    expect([await cells(dataset, 0), (await contents(dataset)).codes]).toEqual([
      ["2024-10-11", "2024-09-05"],
      ["appended", "month-first"],
    ]);
  });

  test("two currencies are not added, and the preview says so", async () => {
    const draft = await draftOf(await start("eur.csv"), "usd.csv");
    const { append, replace } = await previewOf(draft);
    expect(replace.totals.formats).toEqual([{ style: "currency", symbol: "$" }]);
    expect(append).toMatchObject({ totals: { rows: 40, sums: [null] }, retyped: [{ column: "Amount", to: "text" }] });
    const { rows, codes } = await contents(await applyDraft(draft, { mode: "append" }));
    expect([rows[0][2], rows[20][2], codes]).toEqual(["€10", "$10", ["appended", "mixed-currencies"]]);
  });

  test("a few words among many figures become blanks, and the preview has the total that results", async () => {
    const draft = await draftOf(await start("pend1.csv"), "pend2.csv");
    const { append } = await previewOf(draft);
    const dataset = await applyDraft(draft, { mode: "append" });
    expect([dataset.tables[0].columns[2].type, append.retyped]).toEqual(["integer", []]);
    expect(append.totals).toMatchObject({ rows: 40, sums: [sum(await cells(dataset, 2))] });
  });

  const many = range(30, 1).map(String);
  test.each([
    [["12%", "15%"], ["12"]],
    [["12%"], ["12", "15"]],
    [["$5", "$6"], ["7"]],
    [many, ["1.5", "pending"]],
    [["pending", "4"], many],
    [many, ["NA"]],
    [many, ["007"]],
    [many, ["C536379", "5"]],
    [
      ["1.50", "2.10"],
      ["open", "shut"],
    ],
    [many, ["2024-01-13"]],
    [["2024-01-13"], ["2024-01-14 10:00"]],
  ])("%j and %j", async (first, second) => {
    const file = (values) => ["Shop,City,Figure", ...values.map((value) => `A,Oslo,${value}`)];
    const read = async (dataset) => {
      const { rows, columns } = await contents(await dataset);
      return { rows, columns: columns.map(({ type, format, profile }) => [type, format, profile.unread]) };
    };
    expect(await read(appendAll([file(first), file(second)]))).toEqual(await read(start(file([...first, ...second]))));
  });
});

test.each([
  ["Amount", "Discount", false],
  ["Amount", "Tax Amount", false],
  ["Unit Price", "Unit Cost", false],
  ["销售额(万元)", "销售额(元)", false],
  ["销售额", "退款额", false],
  ["Amount", "Net Amount", true],
  ["Revenue", "Net Sales", true],
  ["销售额", "销售金额", true],
])("%s is taken to be renamed %s: %s", async (to, from, likely) => {
  const { renames } = await preview([`Shop,${to}`, "A,5", "B,7"], [`Shop,${from}`, "A,6", "B,9"]);
  expect(renames).toEqual(likely ? [{ from, to }] : []);
});

test("a column of the same labels is taken to be renamed, and another amount is not", async () => {
  const lines = (name) => [`${name},n`, "East,1", "West,2", "North,4"];
  expect((await preview(lines("Zone"), lines("Territory"))).renames).toEqual([{ from: "Territory", to: "Zone" }]);
  expect((await preview("jan.csv", "swap.csv")).renames).toEqual([]);
});

test("the preview names all that would break", async () => {
  const shop = await addTables(
    await datasetFromText("shop.csv", SHOP),
    uploadOfText("staff.csv", "Clerk,Age\nAnn,30\n"),
  );
  const board = await newBoard();
  await board.pin(shop, { ...TOTAL, table: "shop" });
  await board.change({ filter: { categories: [{ column: "Region", values: ["East"] }] } });
  const dataset = await updateMeanings(shop.id, () => ({
    defaultFilters: [{ table: "shop", filters: [{ column: "Clerk", op: "ne", value: "Cy" }] }],
    metrics: [
      { name: "Clerks", table: "shop", measure: { fn: "count_distinct", column: "Clerk" } },
      { name: "Takings", table: "shop", measure: TOTAL.measures[0] },
    ],
    relations: [{ from: { table: "shop", column: "Clerk" }, to: { table: "staff", column: "Clerk" } }],
  }));
  const { replace, append } = await previewOf(await draftOf(dataset, ["Day,Amount", "2024-03-01,5"]));
  expect(replace.broken).toEqual([
    { kind: "defaultFilter", name: "shop (Clerk)" },
    { kind: "metric", name: "Clerks" },
    { kind: "relation", name: "shop.Clerk → staff.Clerk" },
    { kind: "boardFilter", name: "Shop" },
  ]);
  expect([append.broken, append.brokenTiles]).toEqual([[], []]);
});

test("a replaced file and a correction can be undone, after a restart too", async () => {
  const first = await start(["Shop,Sales", "A,1"]);
  const replaced = await applyDraft(await draftOf(first, ["Shop,Sales", "B,2"]), { mode: "replace" });
  await sweepDatasetFolders();
  const retyped = await correct(await undo(replaced), { types: [{ column: "Sales", type: "text" }] });
  expect(await cells(retyped, 1)).toEqual(["1"]);
  expect(await cells(await undo(retyped), 1)).toEqual([1]);
});

test("a recipe of 0.1.0, whose files share their corrections, gives the same rows and takes another file", async () => {
  const file = (day) => ["Day,Sales", `${day}/02/2024,1`];
  const dataset = await append(await correct(await start(file("01")), { dateOrder: "mdy" }), file("03"));
  const [{ name, options, notes, parts }] = recipesOf(dataset);
  const recipe = {
    name,
    options,
    notes,
    parts: parts.map(({ original, sheets }) => ({ original, sheets })),
    found: { encoding: "UTF-8", separator: ",", headerRow: 1, habits: {}, aside: [] },
  };
  const again = await correct(await withRecipe(dataset, { tables: [recipe] }), options);
  expect(await cells(again, 0)).toEqual(["2024-01-02", "2024-03-02"]);
  const longer = await append(await withRecipe(again, { tables: [recipe] }), file("04"));
  expect(await cells(longer, 0)).toEqual(["2024-01-02", "2024-03-02", "2024-04-02"]);
});

test("an append keeps the rows of a 0.1.0 table whose recipe forgot a header row", async () => {
  const dataset = await correct(await start(["Old,Names", "1,2", "Shop,Sales", "7,5"]), { headerRow: 3 });
  const [recipe] = recipesOf(dataset);
  const parts = recipe.parts.map(({ original, sheets }) => ({ original, sheets }));
  const forgetful = await withRecipe(dataset, { tables: [{ ...recipe, options: {}, parts }] });
  expect((await contents(await append(forgetful, ["Shop,Sales", "8,6"]))).rows).toEqual([
    [7, 5],
    [8, 6],
  ]);
});
