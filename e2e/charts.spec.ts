import { createDataset, expectAccessible } from "./helpers/actions";
import { openResults, savedBy } from "./helpers/results";
import { expect, test } from "./helpers/test";

const SALES = { fn: "sum", column: "Sales" };
const MONTH = { column: "Order Date", grain: "month" };
const plan = (groupBy: unknown[], chart: unknown) => ["query", { groupBy, measures: [SALES], chart }];

const CHARTS = [
  ["bar", plan([{ column: "Region" }, { column: "Segment" }], { kind: "bar", stacked: true })],
  ["bar", plan([{ column: "Product" }], { kind: "bar", horizontal: true })],
  ["line", plan([MONTH, { column: "Segment" }, { column: "Channel" }], { kind: "line", facet: "Channel" })],
  ["area", plan([MONTH, { column: "Channel" }], { kind: "area" })],
  ["pie", plan([{ column: "Region" }], { kind: "pie" })],
  ["heatmap", plan([{ column: "Region" }, { column: "Category" }], { kind: "heatmap" })],
  ["pareto", plan([{ column: "Product" }], { kind: "pareto" })],
  ["funnel", plan([{ column: "Channel" }], { kind: "funnel" })],
  ["combo", ["query", { groupBy: [MONTH], measures: [SALES, { fn: "count" }], chart: { kind: "combo", target: 9e4 } }]],
  ["cohort", plan([{ ...MONTH, grain: "year" }, { column: "Quantity" }], { kind: "cohort" })],
  ["histogram", ["query", { groupBy: [{ column: "Delivery Days", bins: 10 }] }]],
  ["scatter", ["correlate", { x: "Sales", y: "Profit" }]],
  ["waterfall", ["explain_change", { measure: SALES, time: "Order Date", from: "2023", to: "2024", by: "Region" }]],
  ["forecast", ["forecast", { measure: SALES, time: "Order Date", grain: "month", periods: 6 }]],
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
] as const) {
  test(`every kind of chart draws and reads out its values, ${colorScheme} at ${width} px`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    // A chat opens with only its last turns.
    for (const charts of [CHARTS.slice(0, 7), CHARTS.slice(7)]) {
      const cards = await openResults(page, "sales", ...charts.map(([, call]) => call));
      await expect(cards.last().getByRole("application")).toBeVisible();
      // Far from the screen, a chart is not drawn yet.
      await expect(cards.first().getByRole("application")).toHaveCount(0);
      for (const [at, [kind]] of charts.entries()) {
        await cards.nth(at).scrollIntoViewIfNeeded();
        const chart = cards.nth(at).locator(`[data-chart=${kind}]`);
        await expect(chart.locator("[data-mark]").nth(1)).toBeAttached();
        await chart.press("Home");
        await expect(chart.getByRole("status")).toContainText(/\d/);
      }
      await expectAccessible(page);
    }
  });
}

test("the menus lead from bars to a map, a box plot and a table with totals", async ({ page }) => {
  const text = "State,Kind,Sales\nCA,a,30000\nCA,a,10000\nTexas,a,15000\nOntario,a,5000\nOhio,b,1";
  const filters = [{ column: "Kind", op: "eq", value: "a" }];
  const args = { filters, groupBy: [{ column: "State" }], measures: [SALES] };
  const card = await openResults(page, await createDataset(page.request, "states.csv", text), ["query", args]);
  async function choose(menu, name, role: "menuitem" | "menuitemcheckbox" = "menuitem") {
    await expect(card).toHaveAttribute("aria-busy", "false");
    await card.getByRole("button", { name: menu, exact: true }).click();
    await page.getByRole(role, { name }).click();
  }
  await choose("Chart", "Map");
  await expect(card.locator("[data-chart=map] [data-mark]")).toHaveCount(2);
  await expect(card).toContainText("Not on the map: Ontario (5,000).");
  await card.getByRole("button", { name: "Export" }).click();
  expect(String(await savedBy(page, "SVG"))).toMatch(/Sales by State<.*Kind is a.*Ontario/s);
  await choose("Chart", "Box plot");
  await card.locator("[data-chart=box]").press("Home");
  await expect(card.getByRole("application").getByRole("status")).toContainText(
    /30,000.*25,000.*20,000.*15,000.*10,000/,
  );
  await card.getByRole("button", { name: "Undo" }).click();
  await expect(card.locator("[data-chart=map]")).toBeVisible();
  await choose("Chart", "Table only");
  await expect(card.getByRole("application")).toHaveCount(0);
  await choose("Format", "(K)", "menuitemcheckbox");
  await expect(card.locator("tbody tr")).toHaveText(["CA40.0", "Texas15.0", "Ontario5.0"]);
  await choose("Format", "Totals", "menuitemcheckbox");
  await expect(card.locator("tfoot")).toHaveText("Total60.0");
});
