import { expect, test } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { reread } from "@/lib/ingest/corrections";
import { replaceTable } from "@/lib/ingest/refresh/next-file";
import { newChat, partsOf, scriptedModel } from "@/test/chat";
import { datasetFromText, uploadOfText } from "@/test/datasets";
import { workbook } from "@/test/workbook";

const model = await scriptedModel();
const STAFF = "Wombat,Manager\nBo,Clerk\nCy,Analyst\n";

test("names that may be data are held back from the model, and the chat says why, once", async () => {
  const chat = newChat((await datasetFromText("staff.csv", STAFF)).id);
  expect(JSON.stringify(await chat.ask("Who is a clerk?"))).toContain("may be data");
  expect(model.bodies[0]).toContain("is a value of unnamed_1_2");
  expect(JSON.stringify(await chat.ask("Hello"))).not.toContain("may be data");
  expect(model.bodies.join()).not.toMatch(/Wombat|Manager/);
});

test("the model works on such a table under neutral names, and no error, edit or meaning tells it the real ones", async () => {
  const { id } = await datasetFromText("staff.csv", "Name,Wombat Lee,Quokka\nAge,31,45\nSalary,5200,6100\n");
  const ref = { table: "staff", column: "Quokka" };
  await updateMeanings(id, () => ({
    descriptions: [{ ...ref, text: "The second" }],
    metrics: [{ name: "Most", table: "staff", measure: { fn: "max", column: "Quokka" } }],
    defaultFilters: [{ table: "staff", filters: [{ column: "Quokka", op: "gt", value: 0 }] }],
  }));
  const chat = newChat(id);
  model.willCall(
    ["query", { measures: [{ fn: "max", column: "unnamed_1_2" }] }],
    ["query", { calculated: [{ name: "gap", formula: "unnamed_1_3 - unnamed_1_2" }], select: ["gap"] }],
    ["run_sql", { sql: `select min("unnamed_1_2") + min(staff.unnamed_1_3) from staff` }],
    ["query", { select: ["Wombot"] }],
    ["run_sql", { sql: "select nothing from staff" }],
    ["query", { measures: [{ fn: "metric", column: "Most" }] }],
  );
  const cards = partsOf(await chat.ask("Hello"), "call");
  expect(cards.slice(0, 3).map(({ result }) => result.rows[0][0])).toEqual([5200, 14, 76]);
  await chat.act({ type: "run", call: { tool: "query", args: { select: ["Quokka"] } }, replaces: cards[0].eventId });
  model.willSay("Done.");
  await chat.ask("Again");
  expect(model.bodies.at(-1)).toContain("unnamed_1_3: The second");
  expect(model.bodies.join()).not.toMatch(/Wombat|Quokka/);
});

test("a held name that the user types is given as they typed it", async () => {
  const { id } = await datasetFromText("heroes.csv", "Hero,Power\nPeter Parker,Webs\nClark Kent,Flight\n");
  model.willCall(["query", { select: ["hero"] }]);
  const [card] = partsOf(await newChat(id).ask("List each hero"), "call");
  expect(card.result.rows).toEqual([["Peter Parker"], ["Clark Kent"]]);
  expect(model.bodies.join()).not.toMatch(/Hero|Power/);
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
  expect(model.bodies.join()).toMatch(/unnamed_\d_1/);
  expect(model.bodies.join()).not.toMatch(/Wombat|Quokka/);
});

test("a confirmed header vouches for a later file only if that has the same names", async () => {
  const confirmed = await reread(await datasetFromText("staff.csv", STAFF), "staff", { headerRow: 1 });
  const same = await replaceTable(confirmed, "staff", uploadOfText("staff.csv", `${STAFF}Di,Cook\n`));
  expect(same.notes).toEqual([]);
  await replaceTable(same, "staff", uploadOfText("staff.csv", STAFF.replace("Wombat,Manager", "Quokka,Owner")));
  await newChat(same.id).ask("Hello");
  expect(model.bodies.join()).toMatch(/unnamed_\d_1/);
  expect(model.bodies.join()).not.toMatch(/Wombat|Quokka/);
});

function bookWith(sheet: string, lines: string) {
  const cells = (text: string) => text.split("\n").map((line) => line.split(","));
  return datasetFromText(
    "book.xlsx",
    workbook({ Sales: cells("Shop,Sales\nNorth,10\nSouth,20"), [sheet]: cells(lines) }),
  );
}

test("the chat names the table that is in doubt, and the model gets the others whole", async () => {
  const { id } = await bookWith("Staff", STAFF);
  expect(JSON.stringify(await newChat(id).ask("Hello"))).toContain("Staff: Row 1");
  expect(model.bodies[0]).toContain("Shop");
  expect(model.bodies.join()).toMatch(/unnamed_\d_1/);
  expect(model.bodies.join()).not.toMatch(/Wombat|Quokka/);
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
