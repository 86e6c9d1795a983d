import { readFile } from "node:fs/promises";
import { openOffice } from "../test/office";
import { ask, createDataset, expectAccessible } from "./helpers/actions";
import { createBoard, downloadedBy, tile } from "./helpers/boards";
import { expect, test } from "./helpers/test";

const SHOP = "Day,Region,Amount\n2024-01-10,East,110\n2024-01-20,West,220\n2024-02-05,East,305\n2024-02-15,West,440\n";
const TOTAL = { measures: [{ fn: "sum", column: "Amount" }] };
const PLANS = {
  Total: TOTAL,
  Regions: { ...TOTAL, groupBy: [{ column: "Region" }] },
  Latest: { ...TOTAL, filters: [{ column: "Day", op: "period", value: "latest_month" }] },
};
const titles = (page) => page.getByRole("main").getByRole("heading", { level: 2 });

async function choose(page, title, entry) {
  await page.getByRole("button", { name: `Arrange ${title}` }).click();
  await page.getByRole("menuitem", { name: entry }).click();
}

let datasetId: string;
test.beforeEach(async ({ page, request }) => {
  datasetId = await createDataset(request, "shop.csv", SHOP);
  await page.goto(`/boards/${await createBoard(request, datasetId, PLANS)}`);
  await expect(tile(page, "Total")).toContainText("1,075");
  // Each tile moves those after it as it loads.
  await expect(tile(page, "Latest")).toContainText("745");
  await expect(tile(page, "Regions").locator("[data-mark]")).toHaveCount(2);
});

test("tiles are ordered, resized, titled and removed, and stay so", async ({ page }) => {
  await choose(page, "Latest", "Move earlier");
  await expect(titles(page)).toHaveText(["Total", "Latest", "Regions"]);
  await titles(page).last().dragTo(tile(page, "Total"));
  await expect(titles(page)).toHaveText(["Regions", "Total", "Latest"]);

  const size = () => tile(page, "Regions").boundingBox();
  const before = await size();
  await choose(page, "Regions", "Wider");
  await expect.poll(async () => (await size()).width).toBeGreaterThan(before.width);
  await choose(page, "Regions", "Taller");
  await expect.poll(async () => (await size()).height).toBeGreaterThan(before.height);
  await choose(page, "Total", "Rename");
  await page.getByLabel("Name", { exact: true }).fill("Takings");
  await page.keyboard.press("Enter");
  await choose(page, "Latest", "Remove");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(titles(page)).toHaveText(["Regions", "Takings"]);

  await page.reload();
  await expect(titles(page)).toHaveText(["Regions", "Takings"]);
  const after = await size();
  expect(after.width).toBeGreaterThan(before.width);
  expect(after.height).toBeGreaterThan(before.height);
});

test("the whole board is filtered, and a tile says what doesn't apply to it, in the report too", async ({ page }) => {
  await page.getByLabel("Period").selectOption("2024-01");
  await expect(tile(page, "Total")).toContainText("330");
  await expect(tile(page, "Latest")).toContainText(/period doesn't apply.*745/s);
  await page.getByRole("button", { name: "Filter", exact: true }).click();
  await page.getByRole("menuitem", { name: "Region" }).click();
  await page.getByRole("checkbox", { name: "West" }).check();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(tile(page, "Total")).toContainText("220");
  await expect(tile(page, "Latest")).toContainText("440");
  expect(await downloadedBy(page, "Export report")).toMatch(
    /Jan 2024 · Region: West.*Total.*220.*Latest.*440.*this tile has its own/s,
  );

  await page.getByRole("button", { name: "Remove the filter on Region" }).click();
  await expect(tile(page, "Total")).toContainText("330");
});

test("a tile's calculation is edited in place", async ({ page }) => {
  await choose(page, "Total", "Edit the calculation");
  await page.getByRole("button", { name: "SQL" }).click();
  await page.getByRole("main").locator("textarea").fill("select max(Amount) + 1 as most from shop");
  await page.getByRole("button", { name: "Run" }).click();
  await expect(tile(page, "Total")).toContainText("441");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(tile(page, "Total")).toContainText("1,075");
});

test("a tile drills down to its rows", async ({ page }) => {
  await tile(page, "Regions").locator(".recharts-bar-rectangle").first().click();
  await page.getByRole("menuitem", { name: /rows/i }).click();
  await expect(page.locator("[data-panel]").getByRole("row", { name: /West/ })).toHaveText([/220/, /440/]);
});

test("a tile that no longer fits the data says why and can be mended, and the others go on", async ({
  page,
  request,
}) => {
  const data = Buffer.from("Day,Amount\n2024-03-01,77\n");
  await request.put(`/api/datasets/${datasetId}/tables/shop?name=march.csv`, { data, failOnStatusCode: true });
  await page.reload();
  await expect(tile(page, "Regions").getByRole("alert")).toContainText(/can't be computed.*Region/s);
  await expect(tile(page, "Latest")).toContainText("77");

  await tile(page, "Regions").getByRole("button", { name: "Edit the calculation" }).click();
  await page
    .locator("[data-panel]")
    .getByRole("button", { name: /^Remove.*Region/ })
    .first()
    .click();
  await expect(tile(page, "Regions")).toContainText("77");
});

test("a board gains a heading, a text and a takeaway, and a tile is resized by its corner", async ({ page }) => {
  for (const [kind, fields] of [
    ["Heading", { Title: "Outlook" }],
    ["Text", { Text: "We **must** hire." }],
  ]) {
    await page.getByRole("button", { name: "Add", exact: true }).click();
    await page.getByRole("menuitem", { name: kind }).click();
    for (const [label, text] of Object.entries(fields)) await page.getByRole("textbox", { name: label }).fill(text);
    await page.getByRole("button", { name: "Save" }).click();
  }
  await choose(page, "Regions", "Write a takeaway");
  await page.getByLabel("Takeaway").fill("West carried it.");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(tile(page, "Regions")).toContainText("West carried it.");
  await expect(tile(page, "Text").locator("strong")).toHaveText("must");
  await expect(tile(page, "Latest")).toContainText("Feb 2024: +577.3% on the same days of Jan 2024");
  await expectAccessible(page);

  const before = await tile(page, "Total").boundingBox();
  await tile(page, "Total").locator("[data-corner]").hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width * 1.5, before.y + before.height, { steps: 3 });
  const saved = page.waitForResponse((reply) => reply.request().method() === "PATCH");
  await page.mouse.up();
  await saved;
  await page.reload();
  await expect(titles(page)).toHaveText(["Total", "Regions", "Latest", "Outlook"]);
  expect((await tile(page, "Total").boundingBox()).width).toBeGreaterThan(before.width * 1.4);
});

test("a click on a bar filters the board, and an older tab adds to that filter", async ({ page, context }) => {
  const older = await context.newPage();
  await older.goto(page.url());
  await expect(tile(older, "Total")).toContainText("1,075");
  await tile(page, "Regions").locator("[data-mark]").first().click();
  await page.getByRole("menuitem", { name: "Filter the board to West" }).click();
  await expect(tile(page, "Total")).toContainText("660");
  await older.getByLabel("Period").selectOption("2024-01");
  await expect(older.getByRole("button", { name: "Region: West" })).toBeVisible();
  await expect(tile(older, "Total")).toContainText("220");
});

test("a deleted dataset's values leave the filter", async ({ page, request }) => {
  const board = new URL(page.url()).pathname.replace("/boards", "/api/boards");
  const other = await createDataset(request, "probes.csv", "Region,Amount\nEast,1\nMars,2\n");
  const result = await (await request.post(`/api/datasets/${other}/tools/query`, { data: TOTAL })).json();
  await request.post(`${board}/tiles`, { data: { title: "Probes", resultId: result.id } });
  await request.patch(board, { data: { filter: { categories: [{ column: "Region", values: ["East", "Mars"] }] } } });
  await page.reload();
  await expect(page.getByRole("button", { name: "Region: East, Mars" })).toBeVisible();
  await page.getByRole("button", { name: "Actions for probes" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("button", { name: "Region: East", exact: true })).toBeVisible();
  await expect(tile(page, "Total")).toContainText("415");
});

test("a note that tiles share is shown once", async ({ page, request }) => {
  await page.goto(`/boards/${await createBoard(request, datasetId, { ...PLANS, Again: PLANS.Latest })}`);
  await page.getByLabel("Period").selectOption("2024-01");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("this tile has its own");
  await expect(page.getByText("this tile has its own")).toHaveCount(1);
  await expect(tile(page, "Again").getByTitle(/this tile has its own/)).toBeVisible();
});

test("a tile whose database is down offers to try again", async ({ page }) => {
  const json = { failure: { code: "warehouse-down", message: "The database can't be reached." }, notes: [] };
  await page.route("**/tiles/*", (route) => route.fulfill({ json }));
  await page.reload();
  await expect(page.getByRole("button", { name: "Try again" })).toHaveCount(3);
  await page.unroute("**/tiles/*");
  await tile(page, "Total").getByRole("button", { name: "Try again" }).click();
  await expect(tile(page, "Total")).toContainText("1,075");
});

test("the board is saved as slides, and printed without the workspace", async ({ page }) => {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export report" }).click();
  await page.getByRole("menuitem", { name: "PowerPoint" }).click();
  expect((await download).suggestedFilename()).toBe("Monthly review.pptx");
  expect(openOffice(await readFile(await (await download).path())).charts[0].series).toEqual([[660, 415]]);

  await page.getByRole("button", { name: "Export report" }).click();
  await page.getByRole("menuitem", { name: /PDF/ }).click();
  const printed = page.frameLocator("iframe[data-print]");
  await expect(printed.locator("main")).toContainText(/Monthly review.*1,075.*745/s);
  await expect(printed.locator("h1")).toHaveCSS("font-size", "26px");
  await expect(printed.locator("img")).toHaveJSProperty("naturalWidth", 792);
});

test("a review is asked for in a chat, and its card opens the board", async ({ page }) => {
  await page.goto(`/?dataset=${datasetId}`);
  const answer = await ask(page, "Build me a review of February 2024");
  await expect(page.getByRole("link", { name: "Monthly review: Feb 2024", exact: true })).toBeVisible();
  await expectAccessible(page);
  await answer.getByRole("link").click();
  await expect(tile(page, "Amount")).toContainText("745");
  await expect(tile(page, "Amount by Region, Feb 2024")).toContainText(/West had the highest.*Based on the 2 rows/s);
});
