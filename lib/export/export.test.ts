import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { GET } from "@/app/api/results/[id]/export/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { searchAudit } from "@/lib/audit/search";
import { updateDataset } from "@/lib/datasets/repository";
import { runTool } from "@/lib/tools/run-tool";
import { analyse } from "@/test/analysis";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { csvResponse } from "./csv";
import { xlsxResponse } from "./xlsx";

const TEXT = [{ name: "Note", type: "text" }];
const MANY = ["城市,Amount", ...Array.from({ length: 5000 }, (_, at) => `上海${at},${at - 2}`)].join("\n");

const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());
const csvOf = async (response) => parse(await bytesOf(response), { bom: true });
const sheetOf = async (response) => strFromU8(unzipSync(await bytesOf(response))["xl/worksheets/sheet1.xml"]);
const exported = ({ id }, format) => callRoute(GET, { path: `/?format=${format}`, params: { id } });
const resultOn = (dataset, tool = "query", args = {}) => runTool(dataset, { tool, args }, { user: LOCAL_USER });

test("every row is exported, past the first page and from SQL too", async () => {
  const dataset = await datasetFromText("销售.csv", MANY);
  const listing = await resultOn(dataset);
  const response = await exported(listing, "csv");
  expect(response.headers.get("content-disposition")).toContain(`filename*=UTF-8''${encodeURIComponent("销售")}`);
  expect((await bytesOf(response)).toString()).toBe(`\uFEFF${MANY.replaceAll("\n", "\r\n")}\r\n`);
  const sql = await resultOn(dataset, "run_sql", { sql: 'select * from "销售"' });
  expect(await csvOf(await exported(sql, "csv"))).toHaveLength(5001);
  const sheet = await sheetOf(await exported(listing, "xlsx"));
  expect(sheet.match(/<row /g)).toHaveLength(5001);
  expect(sheet).toMatch(/<c r="B5001" s="\d"><v>4997<\/v><\/c><\/row><\/sheetData>.*<\/worksheet>$/);
});

test("a bad format, an unknown result and changed data are refused before the file starts", async () => {
  const dataset = await datasetFromText("many.csv", MANY);
  const result = await resultOn(dataset);
  expect((await exported(result, "pdf")).status).toBe(400);
  expect((await exported({ id: "none" }, "csv")).status).toBe(404);
  await updateDataset(dataset.id, ({ version }) => ({ version: version + 1 }));
  for (const format of ["csv", "xlsx"]) expect((await exported(result, format)).status).toBe(409);
  expect((await searchAudit(LOCAL_USER, { q: result.id }, 1)).entries).toEqual([]);
});

test("in CSV, text that looks like a formula stays text, and negative numbers stay numbers", async () => {
  const formulas = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1"];
  const plain = ["-5", "-", 'say "hi", twice', "two\nlines", "a;=1", " padded "];
  const columns = [
    { name: "=name", type: "text" },
    { name: "n", type: "number" },
  ];
  const response = await csvResponse("f", columns, [[...formulas, ...plain].map((text) => [text, -1.5])]);
  expect(await response.clone().text()).toContain('"a;=1",-1.5');
  const expected = [...formulas.map((text) => `'${text}`), ...plain].map((text) => [text, "-1.5"]);
  expect(await csvOf(response)).toEqual([["'=name", "n"], ...expected]);
});

test("a blank row and an empty result survive", async () => {
  expect(await (await csvResponse("f", TEXT, [[[null], ["a"]]])).text()).toBe('Note\r\n""\r\na\r\n');
  expect(await csvOf(await csvResponse("f", TEXT, []))).toEqual([["Note"]]);
  expect(await sheetOf(await xlsxResponse("f", TEXT, [[]], 0))).toMatch(/Note<\/t><\/is><\/c><\/row><\/sheetData>/);
});

test("a file's name can't break its header or name a folder", async () => {
  const { headers } = await csvResponse('../a"\r\nSet-Cookie: b', TEXT, []);
  expect(headers.get("content-disposition")).toBe('attachment; filename="a Set-Cookie  b.csv"');
});

test.each([
  ["date", "2024-03-15", "<v>45366</v>"],
  ["datetime", "2024-03-15T18:00:00", "<v>45366.75</v>"],
  ["date", "1850-01-01", ">1850-01-01</t>"],
  ["number", -12.5, "<v>-12.5</v>"],
  ["integer", 1234567890123456, ">1234567890123456</t>"],
  ["boolean", true, 't="b"><v>1</v>'],
  ["text", "007", ">007</t>"],
  ["text", "=1<2\u0001_x0041_", ">=1&#60;2_x0001__x005F_x0041_</t>"],
])("in xlsx, the %s %j is written as %s", async (type, cell, xml) => {
  expect(await sheetOf(await xlsxResponse("f", [{ name: "A", type }], [[[cell]]], 1))).toContain(xml);
});

test("what Excel can't hold is refused, with CSV as the way out", async () => {
  expect(() => xlsxResponse("f", TEXT, [], 1_048_576)).toThrow(/1,048,575.*CSV/);
  await expect(xlsxResponse("f", TEXT, [[["x".repeat(32_768)]]], 1)).rejects.toThrow(/Note.*32,767.*CSV/);
});

test.each([csvResponse, xlsxResponse])(
  "%o reads no faster than it is read, and stops with its reader",
  async (respond) => {
    let [batches, closed] = [0, false];
    async function* endless() {
      try {
        for (; ; batches++) yield Array.from({ length: 2000 }, () => [crypto.randomUUID()]);
      } finally {
        closed = true;
      }
    }
    const reader = (await respond("f", TEXT, endless(), 1)).body.getReader();
    for (let read = 0; read < 30; read++) await reader.read();
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(batches).toBeLessThan(40);
    await reader.cancel();
    await expect.poll(() => closed).toBe(true);
  },
);

test.each([csvResponse, xlsxResponse])("%o fails the download when its rows fail", async (respond) => {
  async function* failing() {
    yield [["a"]];
    throw new Error("engine gone");
  }
  await expect(respond("f", TEXT, failing(), 2).then(bytesOf)).rejects.toThrow("engine gone");
});

test.each([csvResponse, xlsxResponse])("%o frees its rows when nothing is read", async (respond) => {
  let closed = false;
  async function* rows() {
    try {
      for (;;) yield [["a"]];
    } finally {
      closed = true;
    }
  }
  await (await respond("f", TEXT, rows(), 1)).body.cancel();
  await expect.poll(() => closed).toBe(true);
});

test("totals and subtotals are exported in their places", async () => {
  const dataset = await datasetFromText("sales.csv", "Region,Kind,Sales\nEast,A,1\nWest,A,4\nEast,B,2\n");
  const groupBy = [{ column: "Region" }, { column: "Kind" }];
  const result = await analyse(dataset, "query", { groupBy, measures: [{ fn: "sum", column: "Sales" }], totals: true });
  const lines = (await (await exported(result, "csv")).text()).trim().split("\r\n").slice(1);
  expect(lines).toEqual(["East,A,1", "East,B,2", "East,Subtotal,3", "West,A,4", "West,Subtotal,4", "Total,,7"]);
});
