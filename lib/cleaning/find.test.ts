import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { updateMeanings } from "@/lib/datasets/repository";
import { keepSteps } from "@/lib/ingest/cleaning/keep";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { call, noteCodes, query } from "@/test/query/ask";
import { findingId, findingsOf } from "./findings";

const found = (dataset) => findingsOf(dataset, dataset.tables[0], true);
const brief = async (dataset) =>
  (await found(dataset)).map(({ kind, columns, rows }) => [kind, ...columns, rows].join(" "));
const crm = await datasetFromFile("docs/guide/examples/crm.csv");

const staffLine = (at) => {
  const odd = (...rows) => rows.includes(at);
  const left = odd(3, 4) ? "9999-12-31" : odd(8) ? "2015-01-01" : at % 5 === 0 ? "2024-06-30" : "";
  const age = odd(10) ? -4 : odd(11) ? 212 : 25 + (at % 30);
  const born = odd(20) ? "1900-01-01" : `19${70 + (at % 25)}-03-0${1 + (at % 9)}`;
  return [
    `E${odd(30) ? 29 : at}`,
    odd(40, 41) ? "" : ["Sales", "Ops"][at % 2],
    age,
    born,
    `2020-01-${10 + (at % 19)}`,
    left,
  ];
};
const staff = await datasetFromText(
  "staff.csv",
  ["Employee ID,Team,Age,Birth Date,Hire Date,Leave Date", ...range(100).map(staffLine)].join("\n"),
);

test("duplicates and spellings are found, and a date that has not come yet is no gap", async () => {
  expect(await brief(crm)).toEqual([
    "duplicates 18",
    "spellings Account 140",
    "spellings Country 227",
    "blanks Owner 14",
  ]);
});

test("so are repeated keys, impossible values, placeholders, an end before its start and stray blanks", async () => {
  expect(await brief(staff)).toEqual([
    "keys Employee ID 1",
    "impossible Age 2",
    "placeholder Birth Date 1",
    "placeholder Leave Date 2",
    "backwards Leave Date Hire Date 1",
    "blanks Team 2",
  ]);
});

test("each finding lists its rows, and its fix leaves nothing to find", async () => {
  const findings = await found(staff);
  const shown = await Promise.all(findings.map(({ show }) => query(staff, show)));
  expect(shown.map(({ rowCount }) => rowCount)).toEqual([2, 2, 1, 2, 1, 2]);
  const copy = await datasetFromText(
    "staff.csv",
    ["Employee ID,Team,Age,Birth Date,Hire Date,Leave Date", ...range(100).map(staffLine)].join("\n"),
  );
  const fixed = await keepSteps(
    copy,
    "staff",
    findings.map(({ fix }) => (fix.op === "fill" ? { ...fix, value: "None" } : fix)),
  );
  expect(await brief(fixed)).toEqual(["blanks Age 2"]);
});

test.each(["data/sales.csv", "data/employees.csv"])("%s gets no findings", async (path) => {
  expect(await brief(await datasetFromFile(path))).toEqual([]);
});

test("people who gave the same answers are no duplicates, though they can be counted", async () => {
  const answers = range(200).map((at) => `${["Yes", "No"][at % 2]},${1 + (at % 5)},${["A", "B", "C"][at % 3]}`);
  const survey = await datasetFromText("survey.csv", ["Agrees,Score,Group", ...answers].join("\n"));
  expect(await brief(survey)).toEqual([]);
  expect((await call(survey, "check_data", { duplicates: true })).rows).toEqual([[170]]);
});

const fixesOf = async (plan) => (await query(crm, plan)).fixes?.map(({ label }) => label);
const BY_ACCOUNT = { groupBy: [{ column: "Account" }], measures: [{ fn: "sum", column: "Amount" }] };

test("an answer names only the findings that distort it", async () => {
  expect(await fixesOf(BY_ACCOUNT)).toEqual(["Remove duplicates", "Review spellings of Account"]);
  expect(await fixesOf({ measures: [{ fn: "count" }] })).toEqual(["Remove duplicates"]);
  expect(
    await fixesOf({ groupBy: [{ column: "Stage" }], measures: [{ fn: "max", column: "Amount" }] }),
  ).toBeUndefined();
  expect(await fixesOf({ ...BY_ACCOUNT, clean: [{ op: "dedupe" }] })).toEqual(["Review spellings of Account"]);
  expect(noteCodes(await call(crm, "run_sql", { sql: "select Country, count(*) from crm group by 1" }))).toEqual([
    "finding-distorts",
    "finding-distorts",
  ]);
});

test("a finding that the owner has dismissed is not brought up again", async () => {
  const copy = await datasetFromFile("docs/guide/examples/crm.csv");
  const ignoredFindings = [findingId((await found(copy))[0])];
  const dataset = await updateMeanings(copy.id, () => ({ ignoredFindings }));
  expect((await query(dataset, { measures: [{ fn: "count" }] })).notes).toEqual([]);
});

test("an answer on a large table does not wait for the search, and a later one has its findings", async () => {
  const lines = range(12_000).map((at) => `O${at},${at % 977}`);
  const orders = await datasetFromText("orders.csv", ["Order ID,Amount", ...lines, lines[5]].join("\n"));
  const total = { measures: [{ fn: "sum", column: "Amount" }] };
  expect((await query(orders, total)).fixes).toBeUndefined();
  await found(orders);
  expect((await query(orders, total)).fixes).toHaveLength(1);
});
