import type { Locator, Page } from "@playwright/test";
import { createDataset, expectAccessible } from "./helpers/actions";
import { held } from "./helpers/held";
import { openResults } from "./helpers/results";
import { expect, test } from "./helpers/test";

const SHOP = `Day,Branch,Item,Takings
2024-01-05,Harbour,Tea,100
2024-01-20,Harbour,Cake,80
2024-02-03,Harbour,Tea,20
2024-02-10,Hillside,Tea,45
2024-02-11,,Cake,7
`;
const BY_BRANCH = { groupBy: [{ column: "Branch" }], measures: [{ fn: "sum", column: "Takings" }] };

async function openShop(page: Page, args: unknown = BY_BRANCH, tool = "query") {
  return openResults(page, await createDataset(page.request, "shop.csv", SHOP), [tool, args]);
}
const rowsOf = (card: Locator) => card.locator("tbody tr");
const editor = (page: Page) => page.getByRole("dialog").last();
const apply = (page: Page) => editor(page).getByRole("button", { name: "Apply" }).click();
const choose = (page: Page, item: string) => page.getByRole("menuitem", { name: item, exact: true }).click();
async function add(page: Page, kind: string) {
  await page.getByRole("article").getByRole("button", { name: "Add", exact: true }).click();
  await choose(page, kind);
}

test("a measure can be divided by its months, and a distinct count can't", async ({ page }) => {
  const card = await openShop(page);
  await card.getByRole("button", { name: "Measure: total Takings" }).click();
  await editor(page).getByLabel("Divided by").selectOption({ label: "number of months in Day" });
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["Harbour100", "Hillside45", "(blank)7"]);
  await card.getByRole("button", { name: "Measure: Takings per month with data" }).click();
  const divisor = editor(page).getByLabel("Divided by").locator("option:checked");
  await expect(divisor).toHaveText("number of months in Day");
  await editor(page).getByLabel("Calculation").selectOption({ label: "Distinct count" });
  await expect(divisor).toHaveText("None");
});

test("chips change, add and remove the parts of a plan, with undo and redo", async ({ page }) => {
  const card = await openShop(page);
  await card.getByRole("button", { name: "Measure: total Takings" }).click();
  await editor(page).getByLabel("Calculation").selectOption({ label: "Maximum" });
  await expectAccessible(page);
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["Harbour100", "Hillside45", "(blank)7"]);

  await add(page, "Filter");
  await editor(page).getByLabel("Column").selectOption({ label: "Item" });
  await editor(page).getByLabel("Cake").check();
  await expectAccessible(page);
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["Harbour80", "(blank)7"]);
  await card.getByRole("button", { name: "Undo" }).click();
  await expect(rowsOf(card)).toHaveCount(3);
  await card.getByRole("button", { name: "Redo" }).click();
  await card.getByRole("button", { name: "Remove Item is Cake" }).click();
  await expect(rowsOf(card)).toHaveCount(3);

  await add(page, "Period");
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["Hillside45", "Harbour20", "(blank)7"]);
  await add(page, "Sort");
  await editor(page).getByLabel("Order").selectOption({ label: "Lowest first" });
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["(blank)7", "Harbour20", "Hillside45"]);
  await add(page, "Limit");
  await editor(page).getByLabel("Rows").fill("2");
  await editor(page).getByLabel("Rows").press("Enter");
  await expect(rowsOf(card)).toHaveText(["(blank)7", "Harbour20"]);
  await card.getByRole("button", { name: "Grouping: by Branch" }).click();
  await editor(page).getByLabel("Column", { exact: true }).selectOption({ label: "Item" });
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["Cake7", "Tea45"]);
  await page.reload();
  await expect(rowsOf(card)).toHaveText(["Cake7", "Tea45"]);
});

test("an edit made while a slow one runs does not undo it", async ({ page }) => {
  const card = await openShop(page);
  const { released, release } = held();
  await page.route("**/api/chat", (route) => released.then(() => route.continue()));
  await add(page, "Period");
  await apply(page);
  await add(page, "Limit");
  await editor(page).getByLabel("Rows").fill("1");
  await apply(page);
  await expect(editor(page).getByRole("alert")).toContainText("still being computed");
  release();
  await expect(rowsOf(card)).toHaveText(["Hillside45", "Harbour20", "(blank)7"]);
  await apply(page);
  await expect(card.getByRole("cell")).toHaveText(["Hillside", "45"]);
});

test("a measure takes filters of its own, and a filter takes alternatives", async ({ page }) => {
  const card = await openShop(page, { measures: BY_BRANCH.measures });
  await card.getByRole("button", { name: /^Measure/ }).click();
  await editor(page).getByRole("button", { name: "Filter", exact: true }).click();
  await choose(page, "Filter");
  await editor(page).getByLabel("Hillside").check();
  await editor(page).getByRole("button", { name: "Or…" }).click();
  await editor(page).getByLabel("Column").last().selectOption({ label: "Takings" });
  await editor(page).getByLabel("Value", { exact: true }).fill("90");
  await apply(page);
  await expect(page.getByRole("dialog")).toHaveCount(1);
  await apply(page);
  await expect(card.getByRole("cell")).toHaveText("145");
});

test("a refused edit keeps its draft and the result", async ({ page }) => {
  const card = await openShop(page);
  await add(page, "Calculated column");
  await editor(page).getByLabel("Name").fill("Net");
  await editor(page).getByLabel("Formula").fill("Takings - Rent");
  await apply(page);
  await expect(editor(page).getByRole("alert")).toContainText("Rent");
  await expect(editor(page).getByLabel("Name")).toHaveValue("Net");
  await expect(rowsOf(card)).toHaveCount(3);
});

test("the default filter shows, and can be lifted and put back", async ({ page, request }) => {
  const id = await createDataset(request, "shop.csv", SHOP);
  const defaultFilters = [{ table: "shop", filters: [{ column: "Item", op: "eq", value: "Tea" }] }];
  await request.patch(`/api/datasets/${id}/meanings`, { data: { defaultFilters } });
  const card = await openResults(page, id, ["query", BY_BRANCH]);
  await card.getByRole("button", { name: "Remove Default: Item is Tea" }).click();
  await expect(rowsOf(card)).toHaveCount(3);
  await add(page, "Default filter");
  await expect(rowsOf(card)).toHaveText(["Harbour120", "Hillside45"]);

  const profile = await openResults(page, id, ["profile", {}]);
  await expect(profile).toContainText("default filter applies");
  await profile.getByRole("button", { name: "Remove Default: Item is Tea" }).click();
  await expect(profile).not.toContainText("default filter applies");
});

test("the chart's kind and the SQL can be changed", async ({ page }) => {
  const card = await openShop(page);
  await card.getByRole("button", { name: "Chart", exact: true }).click();
  await choose(page, "Pie");
  await expect(card.locator("[data-chart=pie] [data-mark]")).toHaveCount(3);
  await card.getByRole("button", { name: "SQL", exact: true }).click();
  await card.getByRole("textbox", { name: "SQL" }).fill("drop table shop");
  await card.getByRole("button", { name: "Run SQL" }).click();
  await expect(card.getByRole("alert")).toBeVisible();
  await card
    .getByRole("textbox", { name: "SQL" })
    .fill("select Item, sum(Takings) as total from shop group by 1 order by 1");
  await page.keyboard.press("Control+Enter");
  await expect(rowsOf(card)).toHaveText(["Cake87", "Tea165"]);
  await card.getByRole("button", { name: "Chart", exact: true }).click();
  await choose(page, "Line");
  await expect(card.locator("[data-chart=line]")).toBeVisible();
});

test("another tool's arguments are chips too", async ({ page }) => {
  const card = await openResults(page, "sales", ["correlate", { x: "Sales", y: "Profit" }]);
  await card.getByRole("button", { name: "Y: Profit", exact: true }).click();
  await editor(page).getByLabel("Y").selectOption({ label: "Quantity" });
  await apply(page);
  await expect(card.locator("p").first()).toContainText("Quantity");
});

test("a click on a bar shows its rows or breaks it down", async ({ page }) => {
  const cards = await openShop(page);
  const bar = cards.first().locator("[data-mark]").first();
  await bar.click();
  await expect(page.getByRole("menu")).toContainText("Branch is Harbour");
  await expectAccessible(page);
  await choose(page, "Show the rows");
  await expect(rowsOf(cards.nth(1))).toHaveText([/Tea100$/, /Cake80$/, /Tea20$/]);
  await bar.click();
  await choose(page, "Break down by");
  await choose(page, "Day (month)");
  await expect(rowsOf(cards.nth(2))).toHaveText(["Jan 2024180", "Feb 202420"]);
});

test("the rows of a wide table start with the measured column, and a pin names its filter", async ({ page }) => {
  const profit = { groupBy: [{ column: "Region" }], measures: [{ fn: "sum", column: "Profit" }] };
  const cards = await openResults(page, "sales", ["query", profit]);
  await cards.getByRole("row", { name: /North/ }).getByRole("gridcell").last().click();
  await choose(page, "Show the rows");
  const headings = cards.nth(1).getByRole("columnheader");
  await expect(headings).toHaveCount(14);
  await expect(headings.first()).toHaveText("Profit");
  await cards.nth(1).getByRole("button", { name: "Pin" }).click();
  await expect(page.getByLabel("Title")).toHaveValue(/where Region is North$/);
});

test("a key driver opens the comparison behind it", async ({ page }) => {
  const cards = await openResults(page, "sales", ["key_drivers", { column: "Profit" }]);
  await cards.getByRole("gridcell", { name: "Category", exact: true }).click();
  await choose(page, "Look closer");
  await expect(cards.nth(1).getByRole("button", { name: "Compared by: Category", exact: true })).toBeVisible();
});

test("the keyboard alone excludes a bar and keeps a cell", async ({ page }) => {
  const card = await openShop(page);
  const chart = card.getByRole("application");
  await expect(chart.locator("[data-mark]")).toHaveCount(3);
  await chart.press("End");
  await expect(chart.getByRole("status")).toContainText(/\(blank\).*7/);
  await chart.press("Enter");
  await page.getByRole("menu").press("End");
  await expect(page.getByRole("menuitem", { name: "Exclude this" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(rowsOf(card)).toHaveText(["Harbour200", "Hillside45"]);
  await expect(chart).toBeFocused();

  await card.getByRole("gridcell").first().press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("menuitem", { name: "Keep only this" }).press("Enter");
  await expect(card.getByRole("button", { name: "Filter: Branch is Hillside" })).toBeVisible();
});

const GOALS = "Branch,Goal\nHarbour,150\nQuay,60\n";

async function openWithGoals(page: Page, args: unknown) {
  const id = await createDataset(page.request, "shop.csv", SHOP);
  await page.request.post(`/api/datasets/${id}/tables?name=goals.csv`, { data: Buffer.from(GOALS) });
  return openResults(page, id, ["query", args]);
}

test("a result is summarised as a step, which is then opened and changed", async ({ page }) => {
  const card = await openShop(page);
  await add(page, "Summarise this result");
  await apply(page);
  await expect(card.getByRole("cell")).toHaveText("84");
  await card.getByRole("button", { name: "1. Result total Takings by Branch from shop" }).click();
  await expectAccessible(page);
  await card.getByRole("group", { name: "1. Result" }).getByRole("button", { name: "Grouping: by Branch" }).click();
  await editor(page).getByLabel("Column", { exact: true }).selectOption({ label: "Item" });
  await apply(page);
  await expect(card.getByRole("cell")).toHaveText("126");

  await card.getByRole("cell").getByRole("button").click();
  await choose(page, "Rows of Result");
  await expect(rowsOf(card.nth(1))).toHaveText([/Cake87/, /Tea165/]);
});

test("a join is added and changed in plain words", async ({ page }) => {
  const card = await openWithGoals(page, { table: "shop", ...BY_BRANCH });
  await add(page, "Match with another table");
  await editor(page).getByLabel("Keep").selectOption({ label: "Rows that have a match there" });
  await expectAccessible(page);
  await apply(page);
  await expect(card.getByRole("cell")).toHaveText(["Harbour", "200"]);
  await card
    .getByRole("button", { name: /^Match with another table: that have a match in goals \(by Branch\)/ })
    .click();
  await editor(page).getByLabel("Keep").selectOption({ label: "Rows that never appear there" });
  await apply(page);
  await expect(rowsOf(card)).toHaveText(["Hillside45", "(blank)7"]);
});

test("a measure becomes a formula, and the binder's message shows in place", async ({ page }) => {
  const card = await openShop(page);
  await card.getByRole("button", { name: "Measure: total Takings" }).click();
  await editor(page).getByLabel("Calculation").selectOption({ label: "Formula" });
  const formula = editor(page).getByRole("textbox", { name: "Formula" });
  await formula.fill("maks(Takings) - min(Takings)");
  await apply(page);
  await expect(editor(page).getByRole("alert")).toContainText("maks");
  await formula.fill("max(Takings) - min(Takings)");
  await apply(page);
  await expect(rowsOf(card).first()).toHaveText("Harbour80");
});

test("a total of two steps side by side leads to the rows of either", async ({ page }) => {
  const summed = (name: string, table: string, column: string) => ({
    ...{ name, table, groupBy: BY_BRANCH.groupBy },
    measures: [{ fn: "sum", column, as: name }],
  });
  const cards = await openWithGoals(page, {
    steps: [summed("taken", "shop", "Takings"), summed("wanted", "goals", "Goal")],
    table: "taken",
    join: [{ table: "wanted", kind: "full", on: [{ left: "Branch", right: "Branch" }] }],
    groupBy: BY_BRANCH.groupBy,
    measures: [{ fn: "formula", formula: "sum(taken) - sum(wanted)", as: "gap" }],
  });
  await add(page, "Totals");
  await cards.locator("tfoot").getByRole("button", { name: "42" }).click();
  await expect(page.getByRole("menuitem", { name: "Rows of shop" })).toBeVisible();
  await choose(page, "Rows of goals");
  await expect(rowsOf(cards.nth(1))).toHaveText(["Harbour150", "Quay60"]);
});
