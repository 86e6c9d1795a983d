import { expectAccessible } from "./helpers/actions";
import { openResults } from "./helpers/results";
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
    const cards = await openResults(page, "sales", ...CHARTS.map(([, call]) => call));
    await expect(cards.last().getByRole("application")).toBeVisible();
    // Far from the screen, a chart is not drawn yet.
    await expect(cards.first().getByRole("application")).toHaveCount(0);
    for (const [at, [kind]] of CHARTS.entries()) {
      await cards.nth(at).scrollIntoViewIfNeeded();
      const chart = cards.nth(at).locator(`[data-chart=${kind}]`);
      await expect(chart.locator("[data-mark]").nth(1)).toBeAttached();
      await chart.press("Home");
      await expect(chart.getByRole("status")).toContainText(/\d/);
    }
    await expectAccessible(page);
  });
}
