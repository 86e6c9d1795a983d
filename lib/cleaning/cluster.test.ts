import { expect, test } from "vitest";
import { engineFor } from "@/lib/datasets/engine-for";
import { scanColumn } from "@/lib/tree/rel";
import { datasetFromText } from "@/test/datasets";
import { clusterNames } from "./cluster";
import { plainContext } from "./replay";
import { findSpellings, toSpellings } from "./spellings";

/** Each name is rarer than the one before it. */
const counted = (names) => names.map((value, at) => ({ value, count: 100 - at }));
const groupsOf = (names, more = {}) =>
  clusterNames({ column: "Name", values: counted(names), ...more }).map(({ members }) =>
    members.map(({ value }) => value).sort(),
  );

test.each([
  ["case and spacing", ["Quorra Freight", "quorra  freight", "QuorraFreight"]],
  ["width", ["ABC贸易(上海)", "ＡＢＣ贸易（上海）"]],
  ["accents and punctuation", ["Société Générale", "Societe-Generale", "SOCIETE GENERALE."]],
  ["an ampersand", ["Marks & Spencer", "Marks and Spencer plc"]],
  ["legal suffixes", ["Acme", "Acme Co., Ltd.", "ACME L.L.C.", "The Acme Corporation"]],
  ["Chinese legal suffixes", ["远山科技", "远山科技有限公司", "远山科技股份有限公司", "远山科技有限责任公司"]],
  ["swapped letters", ["Acme Corp", "Acme Crop"]],
  ["a letter too few, too many or wrong", ["Marketing", "Markting", "Marketting", "Marketimg"]],
  ["initials", ["IBM", "I.B.M.", "International Business Machines"]],
  ["places", ["United States", "USA", "U.S.", "美国"]],
  ["a city with and without 市", ["杭州", "杭州市", "杭州 市"]],
])("%s make one group", (_, names) => {
  expect(groupsOf(names)).toEqual([names.toSorted()]);
});

test.each([
  [["华东", "华南", "华北"]],
  [["华东销售一部", "华南销售一部", "华东销售二部"]],
  [["销售经理", "销售副经理"]],
  [["A", "A+", "A-", "C", "C#", "C++"]],
  [["<10", ">10", "10", "-10", "1.0", "10%", "1-0"]],
  [["Xerox 1967", "Xerox 1968", "Xerox 196"]],
  [["Engineer I", "Engineer II", "Engineer III", "Warehouse A", "Warehouse B"]],
  [["Gambia", "Zambia", "Iceland", "Ireland", "Iran", "Iraq", "Niger", "Nigeria"]],
  [["Male", "Female", "Active", "Inactive", "North", "South"]],
  [["Pexley Print", "Pexley Travel", "?", "-", "..."]],
])("%j stay apart", (names) => {
  expect(groupsOf(names)).toEqual([]);
});

test("two common names that are a letter apart are shown, but not put forward", () => {
  const [{ members }] = clusterNames({ column: "Owner", values: counted(["John Smith", "Joan Smith"]) });
  expect(members.map(({ likely }) => likely)).toEqual([true, false]);
});

test("a name's own spellings are put forward, though another name is a letter from it", () => {
  const values = counted(["Joan Smith", "John Smith", "JOHN SMITH"]).map((one, at) => ({
    ...one,
    count: [11, 10, 1][at],
  }));
  expect(toSpellings(clusterNames({ column: "Owner", values }), ({ likely }) => likely)).toEqual([
    { name: "John Smith", values: ["JOHN SMITH"] },
  ]);
});

test("near misses make no chain", () => {
  const groups = groupsOf(["Barton", "Burton", "Burtan", "Burlan", "Burlap"]);
  expect(groups.some((group) => group.includes("Barton") && group.includes("Burlap"))).toBe(false);
});

test("a new spelling joins the group that the user named, and what was left apart stays so", () => {
  const decided = { spellings: [{ name: "Road Runner", values: ["Acme Corp", "Wile E"] }], apart: ["Acme Crop"] };
  const clusters = clusterNames({
    column: "Name",
    values: counted(["Road Runner", "ACME inc", "Acme Crop"]),
    ...decided,
  });
  expect(toSpellings(clusters, ({ likely, reason }) => likely && reason !== "kept")).toEqual([
    { name: "Road Runner", values: ["ACME inc"] },
  ]);
});

test("many names are clustered in a worker", async () => {
  const names = Array.from({ length: 2000 }, (_, at) => `Shop ${at}`);
  const dataset = await datasetFromText("shops.csv", ["Name", ...names, "SHOP 7 Ltd"].join("\n"));
  const { rows, value } = scanColumn(dataset.tables[0], "Name");
  const clusters = await findSpellings(rows, value, {}, plainContext(dataset, engineFor(dataset)));
  expect(clusters.map(({ members }) => members.map((one) => one.value).sort())).toEqual([["SHOP 7 Ltd", "Shop 7"]]);
});
