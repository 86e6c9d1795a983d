import { ask, csvFile } from "./helpers/actions";
import { downloadedBy, tile } from "./helpers/boards";
import { expect, test } from "./helpers/test";

const MAY = `Date,Region,Product,Revenue
2025-05-02,East,Tea,1200.50
2025-05-09,West,Tea,800.00
2025-05-17,East,Cake,300.25
2025-05-31,West,Cake,150.00
`;
const JUNE = `Date,Region,Product,Net Sales
2025-06-03,East,Tea,410.00
2025-06-12,West,Tea,2300.10
2025-06-21,North,Cake,95.00
2025-06-30,West,Cake,705.00
`;

test("a new user goes from a month's file to next month's report", async ({ page, startApp }) => {
  await page.goto((await startApp()).url);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /Use your own data/ }).click();
  await (await chooser).setFiles(csvFile("takings.csv", MAY));
  await expect(page.getByRole("heading", { name: "Ask about takings" })).toBeVisible();

  const total = await ask(page, "Total revenue in the latest month");
  await expect(total).toContainText("2,450.75");
  const regions = await ask(page, "Revenue by region");
  await expect(regions.getByRole("row", { name: /East\s+1,500.75/ })).toBeVisible();
  const products = await ask(page, "Average revenue by product");

  await test.step("correct one by its chips", async () => {
    await products.getByRole("button", { name: /^Measure/ }).click();
    await page.getByLabel("Calculation").selectOption({ label: "Maximum" });
    await page.getByRole("button", { name: "Apply" }).click();
    await expect(products.getByRole("row", { name: /Cake\s+300.25/ })).toBeVisible();
  });

  await test.step("drill to the rows", async () => {
    await regions.locator(".recharts-bar-rectangle").first().click();
    await page.getByRole("menuitem", { name: "Show the rows" }).click();
    await expect(page.getByTestId("answer").nth(3).locator("tbody tr")).toHaveText([/East.*1,200.5/, /East.*300.25/]);
  });

  await test.step("pin all three", async () => {
    for (const answer of [total, regions, products]) {
      await answer.getByRole("button", { name: "Pin", exact: true }).click();
      await page.getByRole("dialog").getByRole("button", { name: "Pin" }).click();
      await expect(page.getByRole("dialog")).toBeHidden();
    }
    await products.getByRole("link", { name: "Open the board" }).click();
    await expect(tile(page, "Total revenue in the latest month")).toContainText("2,450.75");
  });

  await test.step("replace the file with one whose column was renamed", async () => {
    await page.getByRole("button", { name: "Actions for takings" }).click();
    await page.getByRole("menuitem", { name: "Data and meanings" }).click();
    await page.getByLabel("Replace or append").setInputFiles(csvFile("june.csv", JUNE));
    const dialog = page.getByRole("dialog");
    const source = dialog.getByRole("combobox", { name: /Revenue/ });
    await source.selectOption("");
    await expect(dialog).toContainText("Overview › Revenue by region");
    await source.selectOption("Net Sales");
    await expect(dialog).not.toContainText("Overview ›");
    await dialog.getByRole("button", { name: /^Replace/ }).click();
    await expect(dialog).toBeHidden();
  });

  await test.step("see the board update, and export the report", async () => {
    await page.getByRole("link", { name: "Overview" }).click();
    await expect(tile(page, "Total revenue in the latest month")).toContainText(/3,510\.10.*Jun 2025/s);
    await expect(tile(page, "Revenue by region").locator(".recharts-bar-rectangle")).toHaveCount(3);
    await expect(tile(page, "Maximum Revenue by Product")).toContainText(
      "Tea has the highest maximum Revenue (2,300), and Cake the lowest (705).",
    );
    const report = await downloadedBy(page, "Export report");
    expect(report).toMatch(
      /3,510\.10.*Revenue by region.*data:image\/svg.*3,005.1.*Maximum Revenue by Product.*2,300\.1.*705/s,
    );
  });

  await test.step("the old chat keeps its figures, and says that the data has changed", async () => {
    await page.getByRole("link", { name: "Total revenue in the latest month" }).click();
    await expect(total).toContainText(/2,450.75.*data has changed/s);
    expect(await downloadedBy(page, "Export report")).toMatch(/Total revenue in the latest month.*2,450.75/s);
  });
});
