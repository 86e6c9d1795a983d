import { ask, createDataset, expectAccessible } from "./helpers/actions";
import { expect, test } from "./helpers/test";

const ORDERS =
  "Order,Shop ID,Status,Takings,Cost\no1,1,open,100,60\no2,1,open,50,30\no3,2,open,50,10\no4,2,void,900,0\n";

const stored = async (request, id) => (await (await request.get(`/api/datasets/${id}`)).json()).meanings;

test("synonyms, a metric and a default filter shape the next answer", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  await page.goto(`/datasets/${id}`);
  await page.getByRole("tab", { name: "Meanings" }).click();
  await page.getByLabel("Description of Takings").fill("Before tax");
  await page.getByLabel("Other names for Takings").fill("turnover, 流水");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("img", { name: "Saved" })).toHaveCount(2);
  await page.getByLabel("Other names for Cost").fill("turnover");
  await page.keyboard.press("Enter");
  await expect(page.getByText('"turnover" is already defined')).toBeVisible();
  await page.getByLabel("Other names for Cost").fill("");

  await page.getByRole("button", { name: "Add a metric" }).click();
  const dialog = page.getByRole("dialog", { name: "Add a metric" });
  await dialog.getByLabel("Name").fill("margin");
  await dialog.getByLabel("Formula").fill("sum(Takings - Cots) / sum(Takings)");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog.getByRole("alert")).toContainText('no column "Cots"');
  await expectAccessible(page);
  await dialog.getByLabel("Formula").fill("sum(Takings - Cost) / sum(Takings)");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("button", { name: "Edit margin" })).toBeVisible();

  const filters = [{ column: "Status", op: "eq", value: "open" }];
  await request.patch(`/api/datasets/${id}/meanings`, { data: { defaultFilters: [{ table: "orders", filters }] } });
  await page.reload();
  await expect(page.getByLabel("Description of Takings")).toHaveValue("Before tax");
  await expect(page.getByRole("button", { name: /Status.*open/ }).first()).toBeVisible();
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);

  await page.getByRole("link", { name: "Ask a question" }).click();
  await expect(await ask(page, "total turnover")).toContainText("200");
  await expect(await ask(page, "margin")).toContainText("50%");

  await page.goto(`/datasets/${id}?tab=meanings`);
  await page.getByRole("button", { name: /^Remove.*Status/ }).click();
  await expect.poll(async () => (await stored(request, id)).defaultFilters).toEqual([]);
});

test("a metric takes conditions, and an employee role a column", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  await page.goto(`/datasets/${id}?tab=meanings`);
  await page.getByRole("button", { name: "Add a metric" }).click();
  const dialog = page.getByRole("dialog", { name: "Add a metric" });
  await dialog.getByLabel("Name").fill("void rate");
  await dialog.getByLabel("Formula").fill("rate()");
  await dialog.getByRole("button", { name: "Filter" }).click();
  await page.getByLabel("Column", { exact: true }).selectOption("Status");
  await page.getByRole("checkbox", { name: /void/ }).check();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(dialog.getByRole("alert")).toBeHidden();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  const tool = async (name, data) =>
    (await (await request.post(`/api/datasets/${id}/tools/${name}`, { data })).json()).rows;
  expect((await tool("query", { measures: [{ fn: "metric", column: "void rate" }] }))[0][0]).toBe(0.25);

  await page.getByRole("button", { name: "Choose" }).click();
  await page.getByRole("main").getByLabel("Salary").selectOption("Cost");
  await expect.poll(() => tool("calculate_salary_statistics", {})).toEqual([[25, 20, 60, 0]]);
});

test("a proposed key is confirmed, used and removed", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  await request.post(`/api/datasets/${id}/tables?name=shops.csv`, { data: Buffer.from("ID,Town\n1,Lyon\n2,Nice\n") });
  await page.goto(`/datasets/${id}?tab=meanings`);
  await expect(page.getByText("100% of the values checked match")).toBeVisible();
  await page.getByRole("button", { name: "Confirm" }).click();
  const remove = page.getByRole("button", { name: "Remove orders.Shop ID → shops.ID" });
  await expect(remove).toBeVisible();
  const plan = { groupBy: [{ column: "Town" }], measures: [{ fn: "sum", column: "Cost" }] };
  const reply = await request.post(`/api/datasets/${id}/tools/query`, { data: plan });
  expect((await reply.json()).rows).toEqual([
    ["Lyon", 90],
    ["Nice", 10],
  ]);
  await remove.click();
  await expect(page.getByRole("button", { name: "Confirm" })).toBeVisible();
});

test("the privacy switches start off and are stored", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  await page.goto(`/datasets/${id}?tab=privacy`);
  await expect(page.getByRole("switch", { checked: false })).toHaveCount(3);
  await page.getByRole("switch", { name: /^Status/ }).check();
  await page.getByRole("switch", { name: /see results/ }).check();
  await expect
    .poll(() => stored(request, id))
    .toMatchObject({ shareResults: true, sharedLabels: [{ table: "orders", column: "Status" }] });
  await expectAccessible(page);
  await page.getByRole("switch", { name: /^Status/ }).uncheck();
  await expect.poll(() => stored(request, id)).toMatchObject({ shareResults: true, sharedLabels: [] });
});

test("a dataset is renamed and deleted, and a verified question removed", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  const result = await (await request.post(`/api/datasets/${id}/tools/query`, { data: {} })).json();
  await request.post(`/api/datasets/${id}/verified`, {
    data: { question: "All of it & more?", resultIds: [result.id] },
  });
  await page.goto(`/datasets/${id}?tab=meanings`);
  const main = page.getByRole("main");
  await main.getByRole("button", { name: "Remove All of it & more?" }).click();
  await expect(main.getByText("All of it & more?")).toBeHidden();

  await main.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Spring orders");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Spring orders");
  await main.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.waitForURL("/");
  await page.goto(`/datasets/${id}`);
  await expect(page.getByText("There is no such dataset")).toBeVisible();
});

test("a reader sees the meanings and can change nothing", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  const descriptions = [{ table: "orders", column: "Cost", text: "What we paid" }];
  const detail = await (await request.patch(`/api/datasets/${id}/meanings`, { data: { descriptions } })).json();
  await page.route(`**/api/datasets/${id}`, (route) => route.fulfill({ json: { ...detail, owned: false } }));
  await page.goto(`/datasets/${id}?tab=meanings`);
  const main = page.getByRole("main");
  await expect(main.getByText("What we paid")).toBeVisible();
  await expect(main.locator("input:enabled, select:enabled, button:not([role=tab]):visible")).toHaveCount(0);
  await page.getByRole("tab", { name: "Privacy" }).click();
  await expect(main.getByRole("switch", { disabled: true })).toHaveCount(3);
});

test("a column and a table are saved, asked about, renamed and deleted", async ({ page, request }) => {
  const id = await createDataset(request, "orders.csv", ORDERS);
  const dialog = page.getByRole("dialog");
  await page.goto(`/datasets/${id}?tab=meanings`);
  await page.getByRole("button", { name: "Add a column" }).click();
  await dialog.getByLabel("Name").fill("Gain");
  await dialog.getByLabel("Formula").fill("Takings - Cost");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("button", { name: "Rename Gain" })).toBeVisible();

  await page.getByRole("link", { name: "Ask a question" }).click();
  const answer = await ask(page, "total gain by status");
  await expect(answer).toContainText("900");
  await answer.getByRole("button", { name: "Save as table" }).click();
  await dialog.getByLabel("Name").fill("standings");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(answer.getByRole("button", { name: "Saved as standings" })).toBeVisible();
  await expect(await ask(page, "how many rows in standings")).toContainText("2");

  await page.goto(`/datasets/${id}?tab=meanings`);
  await page.getByRole("button", { name: "Rename standings" }).click();
  await dialog.getByLabel("Name").fill("league");
  await dialog.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Remove Gain" }).click();
  await expect(dialog).toContainText('The saved table "league"');
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Can't be computed now")).toBeVisible();
});
