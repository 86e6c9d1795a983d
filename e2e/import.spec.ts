import { branchReport, workbook } from "../test/workbook";
import { createDataset, csvFile, expectAccessible, upload } from "./helpers/actions";
import { createBoard, tile } from "./helpers/boards";
import { expect, test } from "./helpers/test";

const MARCH = "Day,Shop,Sales\n2024-03-13,North,10\n2024-03-20,South,20\n2024-03-31,North,5\n";
const APRIL = "Day,Shop,Revenue\n2024-03-31,North,6\n2024-04-02,South,40\n";

test("a messy file is shown as it was read, and can be corrected", async ({ page, request }) => {
  const text = "Till export\n\nDay;Shop;Sales\n04/02/2025;7;1.200,50 €\n05/03/2025;12;300 €\nTotal;;1.500,50 €\n";
  await page.goto(`/datasets/${await createDataset(request, "门店 100%.csv", text)}`);
  const preview = page.getByRole("region", { name: "The first rows" });
  await expect(page.getByText("Set aside 1 total row (row 6).")).toBeVisible();
  await expect(preview.getByRole("cell", { name: "€1,200.50" })).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel("Date order").selectOption("Month first");
  await expect(preview.getByRole("cell", { name: /2025-04-02|Apr 2, 2025/ })).toBeVisible();
  await page.getByLabel("Type of Shop").selectOption("text");
  await expect(page.getByLabel("Type of Shop")).toHaveValue("text");
  await page.getByLabel("Bring back the total rows").click();
  await expect(preview.getByRole("cell", { name: "€1,500.50" })).toBeVisible();

  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});

test("any row can be set aside or brought back, and a hidden sheet added", async ({ page, request }) => {
  const rows = [
    ["Shop", "Sales"],
    ["North", 120],
    ["Test till", 999],
    ["South", 340],
    ["Total", 1459],
  ];
  const book = workbook({ Sales: rows, Old: { rows: rows.slice(0, 2), hidden: true } });
  await page.goto(`/datasets/${await createDataset(request, "shops.xlsx", book)}`);
  const preview = page.getByRole("region", { name: "The first rows" });
  await page.getByRole("button", { name: "Choose rows" }).click();
  await expect(page.getByLabel("Include row 5")).not.toBeChecked();
  await expectAccessible(page);
  await page.getByLabel("Include row 5").check();
  await page.getByLabel("Find in the rows").fill("till");
  await expect(page.getByLabel("Include row 5")).toBeHidden();
  await page.getByLabel("Include row 3").uncheck();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(preview.getByRole("cell")).toHaveText(["North", "120", "South", "340", "Total", "1,459"]);

  await page.getByRole("button", { name: 'Add the hidden sheet "Old"' }).click();
  await expect(page.getByLabel("Table", { exact: true }).getByRole("option")).toHaveText([/Sales/, /Old/]);
  await expect(page.getByText("hidden sheet")).toHaveCount(0);
});

test("names that may be data are asked about, before the first question", async ({ page, request }) => {
  const id = await createDataset(request, "staff.csv", "Ann,Manager\nBo,Clerk\nCy,Analyst\n");
  await page.goto(`/?dataset=${id}`);
  await expect(page.getByText("Are these the names of the columns? Ann, Manager")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "No, they are data" }).click();
  await expect(page.getByRole("main").getByText("3 rows").first()).toBeVisible();
  await expect(page.getByText("may be data")).toBeHidden();
});

test("a later sheet's names are asked about too, and a sheet of notes is not", async ({ page, request }) => {
  const cells = (text: string) => text.split("\n").map((line) => line.split(","));
  const book = workbook({
    Cover: cells("Prepared by,Ann Lee\nPurpose,Spring review"),
    Sales: cells(MARCH),
    Staff: cells("Ann,Manager\nBo,Clerk\nCy,Analyst"),
  });
  await page.goto(`/?dataset=${await createDataset(request, "shops.xlsx", book)}`);
  const question = page.getByText("Are these the names of the columns");
  await expect(question).toHaveText('Are these the names of the columns of "Staff"? Ann, Manager');
  await page.getByRole("button", { name: "No, they are data" }).click();
  await expect(question).toBeHidden();
});

test("cells can be pasted, and a refusal names its cause", async ({ page }) => {
  await page.goto("/");
  await upload(page, "nothing.csv", "");
  await expect(page.getByText("nothing.csv: The file is empty.")).toBeVisible();
  await page.getByRole("button", { name: "Paste cells" }).click();
  await page.getByLabel("Cells", { exact: true }).fill("City\tVisits\nOslo\t3\nLima\t4");
  await page.getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("main").getByText("2 rows").first()).toBeVisible();
});

test("an office workbook is stacked and unpivoted in one click", async ({ page, request }) => {
  const data = branchReport("2024年销售额", {
    北京: [
      [1, 2, 3],
      [4, 5, 6],
    ],
    上海: [
      [10, 20, 30],
      [40, 50, 70],
    ],
  });
  const { id } = await (await request.post("/api/datasets?name=branches.xlsx", { data })).json();
  await page.goto(`/datasets/${id}`);
  await page.getByLabel("Column for the sheets' names").fill("Branch");
  await page.getByRole("button", { name: "Stack, and turn periods into dates" }).click();
  await expect(page.getByText('Set aside the sheet "汇总"')).toBeVisible();
  await expect(page.getByText("12 rows · 4 columns · branches.xlsx")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: /^Branch/ })).toBeVisible();
  await page.getByLabel("Which year?").fill("2023");
  await page.keyboard.press("Enter");
  await expect(page.getByText("starting in 2023")).toBeVisible();
  await page.getByRole("button", { name: "Separate the sheets again" }).click();
  await expect(page.getByLabel("Table", { exact: true }).getByRole("option")).toHaveCount(3);
});

test("next month's file is previewed, mapped and appended, and the board follows", async ({ page, request }) => {
  const id = await createDataset(request, "tills.csv", MARCH);
  const board = await createBoard(request, id, { Takings: { measures: [{ fn: "sum", column: "Sales" }] } });
  await page.goto(`/datasets/${id}`);
  await page.getByLabel("Replace or append").setInputFiles(csvFile("april.csv", APRIL));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("New name of Sales")).toHaveValue("Revenue");
  await dialog.getByLabel("New name of Sales").selectOption("");
  await expect(dialog.getByText("› Takings")).toBeVisible();
  await dialog.getByLabel("New name of Sales").selectOption("Revenue");
  await expect(dialog.getByText("No tile, filter, metric or link would break.")).toBeVisible();

  await dialog.getByLabel("Append, replacing the overlap (1 row)").check();
  await expect(dialog.getByRole("row", { name: /replacing the overlap/ }).getByRole("cell")).toHaveText(["4", "76"]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Append" }).click();
  await expect(page.getByText("4 rows · 3 columns · tills.csv · april.csv")).toBeVisible();
  await page.goto(`/boards/${board}`);
  await expect(tile(page, "Takings")).toContainText("76");

  await page.goto(`/datasets/${id}`);
  await page.getByRole("button", { name: "Undo the append" }).click();
  await expect(page.getByText("3 rows · 3 columns · tills.csv")).toBeVisible();
});

test("a second file becomes a second table", async ({ page, request }) => {
  await page.goto(`/datasets/${await createDataset(request, "visits.csv", MARCH)}`);
  await page.getByLabel("Add a table").setInputFiles(csvFile("shops.csv", "Shop,City\nNorth,Oslo\nSouth,Lima\n"));
  await expect(page.getByRole("cell", { name: "Oslo" })).toBeVisible();
  await page.getByRole("button", { name: "Remove the table" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("3 rows · 3 columns · visits.csv")).toBeVisible();
});
