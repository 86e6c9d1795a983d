import { expect, test } from "vitest";
import { reread } from "@/lib/ingest/corrections";
import { replaceTable } from "@/lib/ingest/refresh/next-file";
import { newChat, scriptedModel } from "@/test/chat";
import { datasetFromText, uploadOfText } from "@/test/datasets";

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
