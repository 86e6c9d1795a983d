import { readFileSync } from "node:fs";
import { ask, createDataset, csvFile, expectAccessible, upload } from "./helpers/actions";
import { expect, test } from "./helpers/test";

const CRM = readFileSync("docs/guide/examples/crm.csv", "utf8");
const deal = (id, account, amount) =>
  `${id},${account},Al Ng,al@x.com,"Austin, TX",USA,Proposal,${amount},1,2027-01-05,Ann,`;
const LATER = [
  CRM.split("\n")[0],
  deal("D-9001", "ACME Corp.", 1000),
  deal("D-9001", "ACME Corp.", 1000),
  deal("D-9002", "Acme Incorporated", 500),
  deal("D-9003", "Hooli", 70),
].join("\n");

test("a dirty export is cleaned from an answer, stays clean with the next file, and a step is undone", async ({
  page,
}) => {
  await page.goto("/");
  await upload(page, "crm.csv", CRM);
  await expect(page.getByText("crm has 18 duplicate rows.")).toBeVisible();
  const datasetUrl = await page
    .getByRole("link", { name: /preview/i })
    .first()
    .getAttribute("href");

  const answer = await ask(page, "Top 5 accounts by amount");
  const leader = answer.getByRole("row").nth(1);
  await expect(leader).toContainText("Umbrella");
  await expect(answer).toContainText("Account has several spellings of 5 names");
  await answer.getByRole("button", { name: "Remove duplicates" }).click();
  await expect(answer.getByText("For this answer only")).toBeVisible();

  await answer.getByRole("button", { name: "Review spellings of Account" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button", { name: /^Acme Crop/ })).toHaveAttribute("aria-pressed", "true");
  await dialog.getByLabel("Name for Acme Corp").fill("Acme");
  await dialog.getByRole("button", { name: /^International Business Machines/ }).click();
  await expect(dialog.getByRole("button", { name: "Apply to this answer" })).toBeEnabled();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Apply to this answer" }).click();
  await expect(leader).toContainText("Acme");

  await answer.getByRole("button", { name: "Keep in the table" }).click();
  await expect(dialog.getByRole("row", { name: /^Rows/ })).toContainText(/318\s*300/);
  await expect(dialog.getByRole("row", { name: /^Total Amount/ })).toContainText("8,104,080");
  await dialog.getByRole("button", { name: "Keep", exact: true }).click();
  await expect(dialog).toBeHidden();
  await expect(answer.getByText("For this answer only")).toBeHidden();
  await expect(leader).toContainText("Acme");

  await page.goto(datasetUrl);
  await page.getByLabel("Replace or append").setInputFiles(csvFile("crm-january.csv", LATER));
  await dialog
    .getByRole("radio", { name: /^Append/ })
    .first()
    .check();
  await expect(dialog).toContainText("303");
  await dialog.locator("button[type=submit]").click();
  await expect(dialog).toBeHidden();

  await page.getByRole("tab", { name: "Cleaning" }).click();
  await expect(page.getByText(/Account has new spellings of 1 name \(1 row\).*Acme Incorporated/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Review spellings of Account" }).click();
  await expect(dialog.getByRole("button", { name: /^Acme Incorporated/ })).toContainText("new");
  await dialog.getByRole("button", { name: "Keep", exact: true }).click();
  await expect(page.getByText("Account has new spellings")).toBeHidden();
  const steps = page.getByRole("list", { name: "Kept steps" }).getByRole("listitem");
  await expect(steps).toHaveCount(2);
  await expect(page.getByText(/303 rows/)).toBeVisible();

  await page.getByRole("button", { name: "Undo: Remove duplicates" }).click();
  await expect(steps).toHaveCount(1);
  await expect(page.getByText(/322 rows/)).toBeVisible();
  await expect(page.getByText("crm has 19 duplicate rows.")).toBeVisible();
  await page.getByRole("button", { name: "Bring it back" }).click();
  await expect(steps).toHaveCount(2);
});

test("a column's menu adds steps, which can be switched off, and the cleaned table is exported", async ({
  page,
  request,
}) => {
  const text = 'Name,Place,Score\nAnn,"Austin, TX",12\nBob,"Boston, MA",-3\nCy,"Dallas, TX",40\n';
  await page.goto(`/datasets/${await createDataset(request, "people.csv", text)}`);
  const dialog = page.getByRole("dialog");
  const keep = dialog.getByRole("button", { name: "Keep", exact: true });
  await page.getByRole("button", { name: "Clean Place" }).click();
  await page.getByRole("menuitem", { name: "Split into columns" }).click();
  await dialog.getByLabel("New columns").fill("City\nName");
  await expect(dialog.getByRole("alert")).toContainText('There is already a column "Name"');
  await expect(keep).toBeDisabled();
  await dialog.getByLabel("New columns").fill("City\nState");
  await expect(dialog.getByRole("row", { name: /Boston, MA/ })).toContainText(/Boston\s*MA\s*1$/);
  await keep.click();
  await expect(page.getByRole("columnheader", { name: /State/ })).toBeVisible();

  await page.getByRole("button", { name: "Clean Score" }).click();
  await page.getByRole("menuitem", { name: "Name buckets" }).click();
  await dialog.getByLabel("Bound of bucket 1").fill("20");
  await expect(dialog.getByRole("row", { name: /^40/ })).toContainText("High");
  await keep.click();
  await expect(page.getByRole("columnheader", { name: /Score bucket/ })).toBeVisible();

  await page.getByRole("tab", { name: "Cleaning" }).click();
  await expect(page.getByText("No problems found.")).toBeVisible();
  await page.getByRole("checkbox", { name: /Bucket Score/ }).click();
  await expect(page.getByRole("checkbox", { name: /Bucket Score/ })).not.toBeChecked();
  await expect(page.getByText(/5 columns/)).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines.slice(0, 2)).toEqual(["Name,Place,City,State,Score", 'Ann,"Austin, TX",Austin,TX,12']);

  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});
