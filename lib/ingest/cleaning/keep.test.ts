import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { findingsOf } from "@/lib/cleaning/findings";
import { previewSteps } from "@/lib/cleaning/preview";
import { getDataset } from "@/lib/datasets/repository";
import { columnValues } from "@/lib/query/column-values";
import { datasetFromTables, uploadOfText } from "@/test/datasets";
import { append, draftOf, previewOf, start } from "@/test/next-file";
import { call, query } from "@/test/query/ask";
import { reread, undoChange } from "../corrections";
import { addTables } from "../import-file";
import { replaceTable } from "../refresh/next-file";
import { keepSteps } from "./keep";

const MARCH = ["Deal,Firm,Code,Amount", "d3,Acme Inc,007,10", "d1,ACME,008,20", "d3,Acme Inc,007,10", "d2,Hooli,009,5"];
const APRIL = ["Deal,Firm,Code,Amount", "d4,ACME,010,1", "d4,ACME,010,1", "d5,Acme Ltd,011,2"];
const STEPS = [
  { op: "dedupe" },
  { op: "merge", column: "Firm", spellings: [{ name: "Acme", values: ["ACME", "Acme Inc"] }] },
  { op: "hide", columns: ["Code"] },
  { op: "rename", column: "Amount", as: ["Value"] },
];
const CLEANED = [
  ["d3", "Acme", 10],
  ["d1", "Acme", 20],
  ["d2", "Hooli", 5],
];
const cleaned = async () => keepSteps(await start(MARCH), "file", STEPS);
const rowsOf = async (dataset, table = "file") => (await query(dataset, { table })).rows;

test("plans, SQL, profiles and value look-ups all see the cleaned table, in the file's order", async () => {
  const dataset = await cleaned();
  expect(await rowsOf(dataset)).toEqual(CLEANED);
  expect((await call(dataset, "run_sql", { sql: "from file" })).rows).toEqual(CLEANED);
  expect(dataset.tables[0].rowCount).toBe(3);
  expect((await columnValues(dataset, { table: "file", column: "Firm", q: "ac" })).values).toEqual([
    { value: "Acme", count: 2 },
  ]);
});

test("the preview gives the rows and totals before and after, and changes nothing", async () => {
  const dataset = await start(MARCH);
  const [table] = dataset.tables;
  const { figures, examples } = await previewSteps({ dataset, table, start: table, steps: STEPS.slice(0, 2), at: 1 });
  expect(figures.map(({ before, after }) => [before, after])).toEqual([
    [4, 3],
    [45, 35],
  ]);
  expect(examples.rows).toEqual([
    ["ACME", "Acme", 1],
    ["Acme Inc", "Acme", 1],
  ]);
  expect(await getDataset(dataset.id)).toBe(dataset);
});

test("a step is switched off, and all are taken away or undone, with nothing lost", async () => {
  const original = await rowsOf(await start(MARCH));
  const off = await keepSteps(await cleaned(), "file", STEPS.with(0, { op: "dedupe", off: true }));
  expect(await rowsOf(off)).toHaveLength(4);
  const undone = await undoChange(off, "file");
  expect(await rowsOf(undone)).toEqual(CLEANED);
  expect(await rowsOf(await keepSteps(undone, "file", []))).toEqual(original);
});

test("the next file is cleaned as its preview says, and its new spelling is listed and not merged", async () => {
  const dataset = await cleaned();
  const preview = await previewOf(await draftOf(dataset, APRIL));
  expect(preview).toMatchObject({
    unknown: [],
    missing: [],
    now: { rows: 3, sums: [35] },
    replace: { totals: { rows: 2, sums: [3] } },
    append: { totals: { rows: 5, sums: [38] } },
  });
  const next = await append(dataset, APRIL);
  expect(await rowsOf(next)).toEqual([...CLEANED, ["d4", "Acme", 1], ["d5", "Acme Ltd", 2]]);
  const [{ names }] = await findingsOf(next, next.tables[0], true);
  expect(names).toEqual({ count: 1, new: true, examples: [{ name: "Acme", values: ["Acme Ltd"] }] });
  expect(await rowsOf(await undoChange(next, "file"))).toEqual(CLEANED);
});

test("the steps outlast a correction and the coming of another table", async () => {
  const corrected = await reread(await cleaned(), "file", { types: [{ column: "Amount", type: "text" }] });
  const more = await addTables(corrected, { ...uploadOfText("other.csv", "a\n1"), ownerId: LOCAL_USER.id });
  expect((await rowsOf(more))[0]).toEqual(["d3", "Acme", "10"]);
  expect(await rowsOf(await keepSteps(more, "file", []))).toHaveLength(4);
});

test("a step that a new file lacks the column for is skipped with a note, and blocks no other change", async () => {
  const next = await replaceTable(await cleaned(), "file", uploadOfText("may.csv", "Deal,Firm,Amount\nd9,ACME,4"));
  expect(await rowsOf(next)).toEqual([["d9", "Acme", 4]]);
  expect(next.notes.map(({ code }) => code)).toContain("clean-step-skipped");
  expect(await rowsOf(await keepSteps(next, "file", STEPS.toSpliced(1, 1)))).toEqual([["d9", "ACME", 4]]);
});

test.each([
  [[...STEPS, { op: "fill", column: "Code", value: "0" }], /Step 5 would not work/],
  [[{ op: "merge", column: "Firm" }], /not been reviewed/],
  [[{ op: "extract", column: "Firm", part: "pattern", value: "(a" }], /missing \)/],
])("a step that can't work is refused, and the table stays as it was", async (steps, words) => {
  const dataset = await cleaned();
  await expect(keepSteps(dataset, "file", steps)).rejects.toThrow(words);
  expect(await rowsOf(await getDataset(dataset.id))).toEqual(CLEANED);
});

test("what was looked up follows the other table", async () => {
  const both = await datasetFromTables({ "deals.csv": "Firm,Amount\nAcme,1", "firms.csv": "Firm,Sector\nAcme,Tools" });
  const looked = await keepSteps(both, "deals", [{ op: "lookup", column: "Firm", from: "firms", columns: ["Sector"] }]);
  const replaced = await replaceTable(looked, "firms", uploadOfText("firms.csv", "Firm,Sector\nACME,Toys"));
  expect(await rowsOf(replaced, "deals")).toEqual([["Acme", 1, null]]);
  const mended = await keepSteps(replaced, "firms", [STEPS[1]]);
  expect(await rowsOf(mended, "deals")).toEqual([["Acme", 1, "Toys"]]);
});
