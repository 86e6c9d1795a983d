import { expect, test } from "vitest";
import * as askRoute from "@/app/api/ask/route";
import * as boardExport from "@/app/api/boards/[id]/export/route";
import * as chatExport from "@/app/api/chats/[id]/export/route";
import { reportHtml } from "@/components/report/report-html";
import { LOCAL_USER } from "@/lib/accounts/access";
import { searchAudit } from "@/lib/audit/search";
import { range } from "@/lib/base/lists";
import { updateMeanings } from "@/lib/datasets/repository";
import { newBoard, SHOP, TOTAL } from "@/test/boards";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { openOffice, sheetsOf } from "@/test/office";
import { chatReport } from "./of-chat";

const BY_REGION = { ...TOTAL, groupBy: [{ column: "Region" }] };
const shop = await datasetFromText("shop.csv", SHOP);

const exported = ({ id }, format, route = boardExport, headers = {}) =>
  callRoute(route.GET, { path: `/?format=${format}`, params: { id }, headers });
const bytes = async (...args) => new Uint8Array(await (await exported(...args)).arrayBuffer());
const page = async (board) => reportHtml(await (await exported(board, "json")).json(), new Map());

const review = await newBoard();
await review.add({ kind: "heading", title: "Takings" });
await review.pin(shop, TOTAL, "query", "Total");
const regions = await review.pin(shop, BY_REGION, "query", "Regions");
await review.changeTile(regions, { takeaway: "East carried it." });
await review.pin(shop, { select: ["Day", "Clerk"] }, "query", "Rota");
await review.add({
  kind: "text",
  title: "Next",
  text: "We **must** act:\n\n- hire\n- train\n\n| Who | When |\n|-|-|\n| Ann | May |",
});
await review.change({ filter: { period: "2024-02", categories: [{ column: "Clerk", values: ["Ann", "Cy"] }] } });

test.each(["pptx", "docx"])(
  "%s has the board's figures, words and filter, and a chart that can be edited",
  async (format) => {
    const { pages, charts } = openOffice(await bytes(review, format));
    const { rows } = (await review.tile(regions)).result;
    expect(rows).toEqual([
      ["East", 300],
      ["West", 40],
    ]);
    expect(charts).toHaveLength(1);
    expect(charts[0]).toMatchObject({ kinds: ["barChart"], series: [[300, 40]] });
    expect(charts[0].data.slice(1)).toEqual(rows);
    const words = ["Shop", "Takings", "340", "East carried it.", "2024-02-15", "Cy", "We must act:", "hire", "May"];
    expect(pages.flat()).toEqual(expect.arrayContaining(words));
    expect(pages[0].join("\n")).toMatch(
      /Filter: Feb 2024 · Clerk: Ann, Cy\s*Data as of \w+ \d+, \d{4} \(latest Day: February 15, 2024\)/,
    );
  },
);

test("the workbook has a sheet of real numbers for each tile, with every row", async () => {
  const sheets = sheetsOf(await bytes(review, "xlsx"));
  expect(Object.keys(sheets)).toEqual(["Overview", "Total", "Regions", "Rota"]);
  expect(sheets.Total.at(-1)).toEqual([340]);
  expect(sheets.Regions.slice(-2)).toEqual((await review.tile(regions)).result.rows);
  expect(sheets.Regions.flat()).toContain("Filter: Feb 2024 · Clerk: Ann, Cy");
  expect(sheets.Overview.flat()).toContain("• hire");

  const board = await newBoard();
  await board.pin(await datasetFromText("many.csv", `N\n${range(1500).join("\n")}`), {});
  expect(
    sheetsOf(await bytes(board, "xlsx"))
      .Tile.slice(-1500)
      .flat(),
  ).toEqual(range(1500));
  expect(await page(board)).toContain("The first 50 of 1,500 rows.");
});

test("the page renders Markdown, and a note that tiles share stands once", async () => {
  const board = await newBoard();
  for (const title of ["A", "B"]) await board.pin(shop, { sql: "select Region, Amount from shop" }, "run_sql", title);
  await board.pin(await datasetFromText("other.csv", "Size\n1\n2\n"), { measures: [{ fn: "count" }] });
  await board.pin(shop, TOTAL);
  await board.pin(await datasetFromText("more.csv", "Size\n1\n2\n"), { measures: [{ fn: "count" }] });
  await board.change({ filter: { period: "2024" } });
  for (const text of [await page(board), openOffice(await bytes(board, "docx")).pages[0].join()])
    expect(text.match(/table has no dates/g)).toHaveLength(1);
  expect(await page(review)).toMatch(/We <span class="bold">must<\/span>.*<td>May</s);
});

test("users' text stays text in every format", async () => {
  const text = `=1+1 "><b>&amp;</b> $& '[x]/\u0007`;
  const dataset = await datasetFromText("odd.csv", `Name,Amount\n"${text.replaceAll('"', '""')}",5\nb,3\n`);
  const board = await newBoard();
  await board.change({ title: text });
  for (const plan of [{ ...TOTAL, groupBy: [{ column: "Name" }] }, { select: ["Name"] }])
    await board.pin(dataset, plan, "query", text);
  await board.add({ kind: "text", text: "<script>alert(1)</script>\n\n![x](http://127.0.0.1/x) [y](javascript:z)" });
  const clean = text.replace("\u0007", " ");
  for (const format of ["pptx", "docx"]) {
    const { pages, charts } = openOffice(await bytes(board, format));
    expect(pages.flat()).toEqual(expect.arrayContaining([clean, "<script>alert(1)</script>", "x y"]));
    expect(charts[0].data[1]).toEqual([clean, 5]);
  }
  const sheets = sheetsOf(await bytes(board, "xlsx"));
  expect(Object.keys(sheets).filter((name) => name.length <= 31 && !/[[\]/]|'$/.test(name))).toHaveLength(3);
  expect(Object.values(sheets)[1].at(-2)[0]).toMatch(/^=1\+1 "><b>&amp;/);
  expect(await page(board)).not.toMatch(/<b>|<script|javascript:|127\.0/);
});

test("a wide table loses no column, and a long one no row", async () => {
  const names = range(30).map((at) => `Column ${at}`);
  const rows = range(40).map((row) => names.map((_, at) => `r${row}c${at}`));
  const board = await newBoard();
  await board.pin(await datasetFromText("wide.csv", [names, ...rows].join("\n")), {});
  for (const format of ["pptx", "docx"]) {
    const texts = new Set(openOffice(await bytes(board, format)).pages.flat());
    expect(rows.flat().filter((cell) => !texts.has(cell))).toEqual([]);
  }
  const tables = (await page(board)).match(/<thead>.*?<\/thead>/g);
  expect(tables.length).toBeGreaterThan(2);
  for (const head of tables) expect(head).toContain(">Column 0<");
});

test("a failing tile is named, but not its reason, and the rest is sent", async () => {
  const dataset = await datasetFromText("shop.csv", SHOP);
  const board = await newBoard();
  await board.pin(dataset, TOTAL, "query", "Broken");
  await board.pin(shop, TOTAL);
  await updateMeanings(dataset.id, () => ({
    defaultFilters: [{ table: "shop", filters: [{ column: "Clerk", op: "eq", value: "Anne" }] }],
  }));
  const text = openOffice(await bytes(board, "pptx"))
    .pages.flat()
    .join("\n");
  expect(text).toMatch(/Broken\nThis could not be computed.*370/s);
  expect(text).not.toContain("Ann");
});

test("a chat is sent in the same formats, in Chinese too, and every export is in the audit log", async () => {
  const dataset = await datasetFromText("shop.csv", SHOP);
  const body = { datasetId: dataset.id, question: "total Amount by Region" };
  const chat = { id: (await (await callRoute(askRoute.POST, { body })).json()).chatId };
  const { pages, charts } = openOffice(await bytes(chat, "pptx", chatExport, { "accept-language": "zh" }));
  expect(pages[0].join()).toContain("数据更新于");
  expect(pages[1]).toContain(body.question);
  expect(charts[0].series).toEqual([[310, 60]]);
  const board = await newBoard();
  await board.pin(dataset, TOTAL);
  for (const format of ["docx", "xlsx", "json&for=pdf"]) await bytes(board, format);
  expect((await exported(board, "exe")).status).toBe(400);
  const { entries } = await searchAudit(LOCAL_USER, { kind: "export" }, 100);
  const own = entries.filter(({ text }) => text.includes(board.id) || text.includes(chat.id));
  expect(own.map(({ name }) => name).sort()).toEqual(["docx", "pdf", "pptx", "xlsx"]);
});

test("a figure that the model made up is marked", () => {
  const parts = [{ type: "data-prose", data: { text: "It is **42**, or so.", unsupported: [{ start: 8, end: 10 }] } }];
  const [{ prose }] = chatReport({ title: "", messages: [{ role: "assistant", parts }] }, shop, "en").parts;
  expect(prose[0].runs.map(({ text }) => text).join("")).toBe("It is 42 [unsupported], or so.");
});
