import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { createDataset, expectAccessible } from "./helpers/actions";
import { openResults, savedBy } from "./helpers/results";
import { expect, test } from "./helpers/test";

const MANY = ["城市,Amount", ...Array.from({ length: 2500 }, (_, at) => `上海${at},${at}`)].join("\n");

test("a large table pages and sorts on the server, and exports whole until its data changes", async ({
  page,
  request,
}) => {
  const id = await createDataset(request, "many.csv", MANY);
  const card = await openResults(page, id, ["query", {}]);
  const firstRow = card.locator("tbody tr").first();
  await card.getByRole("button", { name: "Last page" }).click();
  await expect(firstRow).toHaveText("上海24902,490");
  await card.getByRole("button", { name: "Amount", exact: true }).click();
  await expect(firstRow).toHaveText("上海24992,499");

  const menu = card.getByRole("button", { name: "Export" });
  await menu.click();
  const [headings, ...lines] = MANY.split("\n");
  const sorted = `${[headings, ...lines.toReversed()].join("\r\n")}\r\n`;
  expect(String(await savedBy(page, "CSV"))).toBe(`\uFEFF${sorted}`);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await menu.click();
  await page.getByRole("menuitem", { name: "Copy the first" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^城市\tAmount\s+上海2499\t/);
  await menu.click();
  expect(strFromU8(unzipSync(await savedBy(page, "Excel"))["xl/worksheets/sheet1.xml"])).toContain("上海2499");

  const replaced = await request.put(`/api/datasets/${id}/tables/many?name=many.csv`, {
    data: Buffer.from("城市,Amount\n北京,1\n广州,2"),
  });
  expect(replaced.ok()).toBe(true);
  await page.reload();
  await expect(card).toContainText("The data has changed since this was computed.");
  await menu.click();
  await page.getByRole("menuitem", { name: "CSV" }).click();
  await expect(card.getByRole("alert")).toContainText(/changed/);
  await card.getByRole("button", { name: "Recompute" }).click();
  await expect(card.last()).toContainText("北京");
});

test("huge texts are shown shortened on every page, and exported whole", async ({ page, request }) => {
  const texts = [1, 2, 3].map((part) => `Part ${part} ${"word ".repeat(220_000)}end`);
  const id = await createDataset(request, "novels.csv", ["Text", ...texts, "A note"].join("\n"));
  // Sorted, only the short row comes with the result, and the page asks for the others.
  const paging = page.waitForResponse(/rows\?/);
  const cards = await openResults(page, id, ["query", {}], ["query", { select: ["Text"], sort: [{ column: "Text" }] }]);
  expect((await (await paging).body()).length).toBeLessThan(50_000);
  await expect(cards.last().locator("tbody tr").last()).toHaveText(/^Part 3 word.*…$/);
  await expect(cards.first()).toContainText("Very long texts are shortened");
  await cards.first().getByRole("button", { name: "Export" }).click();
  expect(String(await savedBy(page, "CSV")).includes(texts[2])).toBe(true);
});

test("a file keeps its name, and a late value that Excel can't hold is explained", async ({ page, request }) => {
  const rows = Array.from({ length: 30_000 }, (_, at) => `note ${at},${at}`);
  const id = await createDataset(request, "备注.csv", ["Note,Amount", ...rows, `${"x".repeat(40_000)},1`].join("\n"));
  const card = await openResults(page, id, ["query", {}]);
  await card.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "Excel" }).click();
  await expect(card.getByRole("alert")).toContainText(/32,767.*CSV/);
  await card.getByRole("button", { name: "Export" }).click();
  const saving = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "CSV" }).click();
  expect((await saving).suggestedFilename()).toMatch(/^备注-\w+\.csv$/);
});

test("a chart is saved in light colours with its legend, and a table is copied as cells", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.emulateMedia({ colorScheme: "dark" });
  const id = await createDataset(
    page.request,
    "f.csv",
    "Shop,Kind,Sold\nA,<b>Tea,1200\nA,=Cake,3\nB,<b>Tea,5\nC,=Cake,2",
  );
  const args = {
    groupBy: [{ column: "Shop" }, { column: "Kind" }],
    measures: [{ fn: "sum", column: "Sold", as: "Sold" }],
  };
  const menu = (await openResults(page, id, ["query", args])).getByRole("button", { name: "Export" });
  await menu.click();
  const svg = String(await savedBy(page, "SVG"));
  for (const part of [">&lt;b&gt;Tea</text>", ">=Cake</text>", 'fill="#2b6cbf"', 'fill="#e08700"'])
    expect(svg).toContain(part);
  expect(svg).not.toMatch(/light-dark|var\(/);
  await menu.click();
  const png = await savedBy(page, "PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1584]);
  await menu.click();
  await page.getByRole("menuitem", { name: "Copy table" }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toMatch(/^Shop\tKind\tSold\r?\nA\t<b>Tea\t1200\r?\nA\t'=Cake\t3/);
});

test("a chat's report is one file that shows its charts and tables with no request", async ({ page }, testInfo) => {
  const id = await createDataset(page.request, "f.csv", "Shop,Sold\n<b>Harbour</b>,1200\n山坡店,3");
  await openResults(page, id, ["query", { groupBy: [{ column: "Shop" }], measures: [{ fn: "sum", column: "Sold" }] }]);
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export report" }).click();
  await page.getByRole("menuitem", { name: "Web page" }).click();
  const path = testInfo.outputPath("report.html");
  await (await saving).saveAs(path);
  const requests: string[] = [];
  const report = await page.context().newPage();
  report.on("request", (request) => requests.push(request.url()));
  await report.goto(pathToFileURL(path).href);
  await expect(report.locator("tbody tr")).toHaveText(["<b>Harbour</b>1,200", "山坡店3"]);
  await expect(report.getByRole("img")).toHaveJSProperty("naturalWidth", 792);
  expect(requests.filter((url) => !url.startsWith("data:"))).toHaveLength(1);
  await expectAccessible(report);
});
