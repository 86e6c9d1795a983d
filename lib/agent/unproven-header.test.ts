import { expect, test } from "vitest";
import { reread } from "@/lib/ingest/corrections";
import { replaceTable } from "@/lib/ingest/refresh/next-file";
import { newChat, scriptedModel } from "@/test/chat";
import { datasetFromText, uploadOfText } from "@/test/datasets";
import { workbook } from "@/test/workbook";

const model = await scriptedModel();
const STAFF = "Wombat,Manager\nBo,Clerk\nCy,Analyst\n";

test("names that may be data keep every question from the model, and the chat says why", async () => {
  const { id } = await datasetFromText("staff.csv", STAFF);
  const answer = JSON.stringify(await newChat(id).ask("How many rows?"));
  expect(answer).toContain("may be data");
  expect(answer).toContain("2 rows");
  expect(model.bodies).toEqual([]);
});

test.each([
  [0, "Column 2", /Wombat/],
  [1, "Wombat", /Clerk/],
])("once the header is said to be row %i, the model gets the names", async (headerRow, name, cell) => {
  const dataset = await datasetFromText("staff.csv", STAFF);
  const chat = newChat(dataset.id);
  await chat.ask("Show everything");
  await reread(dataset, "staff", { headerRow });
  model.willSay("Hello.");
  await chat.ask("Hello");
  expect(model.bodies.at(-1)).toContain(name);
  expect(model.bodies.join()).not.toMatch(cell);
});

test("a later file can raise the doubt too", async () => {
  const dataset = await datasetFromText("staff.csv", "name,role\nAnn,Manager\nBo,Clerk\n");
  expect(dataset.notes).toEqual([]);
  await replaceTable(dataset, "staff", uploadOfText("staff.csv", STAFF));
  await newChat(dataset.id).ask("Hello");
  expect(model.bodies).toEqual([]);
});

test("a confirmed header vouches for a later file only if that has the same names", async () => {
  const confirmed = await reread(await datasetFromText("staff.csv", STAFF), "staff", { headerRow: 1 });
  const same = await replaceTable(confirmed, "staff", uploadOfText("staff.csv", `${STAFF}Di,Cook\n`));
  expect(same.notes).toEqual([]);
  await replaceTable(same, "staff", uploadOfText("staff.csv", STAFF.replace("Wombat,Manager", "Quokka,Owner")));
  await newChat(same.id).ask("Hello");
  expect(model.bodies).toEqual([]);
});

function bookWith(sheet: string, lines: string) {
  const cells = (text: string) => text.split("\n").map((line) => line.split(","));
  return datasetFromText(
    "book.xlsx",
    workbook({ Sales: cells("Shop,Sales\nNorth,10\nSouth,20"), [sheet]: cells(lines) }),
  );
}

test("the chat names the table that is in doubt", async () => {
  const { id } = await bookWith("Staff", STAFF);
  expect(JSON.stringify(await newChat(id).ask("Hello"))).toContain("Staff: Row 1");
  expect(model.bodies).toEqual([]);
});

test.each([
  [
    "Sheet2",
    "Wombat quarterly sales report\n\nThe figures are net of all returns.\nAsk the finance team for older years.",
  ],
  ["Sheet2", "Project name,Wombat\nPrepared by,Ann Lee\nPurpose,Spring review"],
  ["Sheet2", "Title,Wombat\nVersion,2\nYear,2024\nOwner,Ann\nQuarter,3"],
  ["Sheet2", "Sales pack\n\nCompiled for:,Wombat\nChecked:,Bo Wu"],
  ["Sheet2", "报表名称,Wombat 月报\n编制单位,财务部\n制表人,张伟"],
  ["Read_me", "Wombat\nDraft figures\nNot for sharing"],
  ["填表说明", "Wombat,Manager\nBo,Clerk\nCy,Analyst"],
])("notes on the sheet %s are data, and keep nothing from the model: %j", async (sheet, lines) => {
  const { id } = await bookWith(sheet, lines);
  model.willSay("Hello.");
  await newChat(id).ask("Hello");
  expect(model.bodies.at(-1)).toContain("Shop");
  expect(model.bodies.join()).not.toContain("Wombat");
});
