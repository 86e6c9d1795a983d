import { createDataset } from "./helpers/actions";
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
  expect(await downloadedBy(page, "Export report")).toMatch(/Total.*220.*Latest.*440.*this tile has its own/s);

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
