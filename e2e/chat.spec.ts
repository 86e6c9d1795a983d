import { ask, createDataset, upload } from "./helpers/actions";
import { downloadedBy } from "./helpers/boards";
import { held } from "./helpers/held";
import { expect, test } from "./helpers/test";

const SHOP = "Branch,Item,Takings\nHarbour,Tea,120\nHarbour,Cake,80\nHill,Tea,45\nHill,Cake,30\n";
const composer = (page) => page.getByRole("textbox", { name: "Your question" });

test("a first visit opens the employee sample, loads nothing from elsewhere, and a starter works", async ({
  page,
  baseURL,
}) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto("/");
  await expect(page.getByRole("complementary", { name: "Columns" })).toContainText("YearsExperience");
  await expect(page.locator("textarea")).toHaveCount(1);
  await expect(page.locator("input[type=file]")).toHaveCount(1);
  await page.getByRole("region", { name: "Start with" }).getByRole("button").first().click();
  await expect(page.getByRole("article").first()).toBeVisible();
  await page.getByRole("list", { name: "Questions to ask next" }).getByRole("button").first().click();
  await expect(page.getByTestId("answer").nth(1).getByRole("article").first()).toBeVisible();
  expect([...origins]).toEqual([baseURL]);
});

test("upload, ask, table, chart, follow-up and reload, with no model", async ({ page }) => {
  await page.goto("/");
  await upload(page, "cafes.csv", SHOP);
  await expect(page.getByRole("heading", { name: /Ask about cafes/ })).toBeVisible();

  const answer = await ask(page, "total takings by branch");
  await expect(answer.getByRole("row", { name: /Harbour\s+200/ })).toBeVisible();
  await expect(answer.locator(".recharts-bar-rectangle")).toHaveCount(2);
  await expect(answer).toContainText("Rule-based");
  await expect(page).toHaveURL(/\/chats\/[\da-f]{20}$/);
  await expect((await ask(page, "only Tea")).getByRole("row", { name: /Harbour\s+120/ })).toBeVisible();

  await page.reload();
  await expect(page.getByRole("row", { name: /Harbour/ })).toHaveText([/200/, /120/]);
  await page.getByRole("button", { name: "What the model saw" }).last().click();
  await expect(page.getByRole("dialog")).toContainText("No model was asked");
});

test("import notes are shown, and don't hold up the first question", async ({ page, request }) => {
  const id = await createDataset(request, "titled.csv", `Takings for May\n\n${SHOP}`);
  await page.goto(`/?dataset=${id}`);
  await expect(page.getByRole("link", { name: "Review the import" })).toHaveAttribute("href", `/datasets/${id}`);
  await expect(await ask(page, "total takings")).toContainText("275");
});

test("Enter sends, but not during Chinese input or with Shift", async ({ page }) => {
  await page.goto("/");
  await composer(page).click();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "pingjun", selectionStart: 7, selectionEnd: 7 });
  await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await browser.send("Input.insertText", { text: "平均工资" });
  await composer(page).press("Shift+Enter");
  await expect(composer(page)).toHaveValue("平均工资\n");
  await expect(page.getByTestId("answer")).toHaveCount(0);
  await composer(page).press("Enter");
  await expect(page.getByTestId("answer")).toContainText("81,250.19");
});

test("column names and values complete from the keyboard", async ({ page }) => {
  await page.goto("/");
  await expect(composer(page)).toBeFocused();
  await page.keyboard.type("average sala");
  await expect(page.getByRole("option", { name: /Salary/ })).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type("in fina");
  await expect(page.getByRole("option", { name: /Finance/ })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(composer(page)).toHaveValue("average Salary in Finance ");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("answer")).toContainText("91,000");
});

test("a refusal marks the unknown word, and learns which column it means", async ({ page, request }) => {
  await page.goto(`/?dataset=${await createDataset(request, "words.csv", SHOP)}`);
  const answer = await ask(page, "total moolah by branch");
  await expect(answer.locator("mark")).toHaveText("moolah");
  await answer.getByLabel('Which column does "moolah" mean?').selectOption({ label: "Takings" });
  await answer.getByRole("button", { name: "Use this column" }).click();
  await expect(answer.getByRole("row", { name: /Hill\s+75/ })).toBeVisible();
  await expect(await ask(page, "maximum moolah")).toContainText("120");
});

test("the column panel follows an unpivot that is agreed in the chat", async ({ page, request }) => {
  const sales = "Day,Region,Sales\n2024-01-05,East,10\n2024-02-05,West,20\n2024-03-31,East,30\n";
  const id = await createDataset(request, "sales.csv", sales);
  const data = Buffer.from("Region,Jan,Feb,Mar\nEast,1,2,3\nWest,4,5,6\n");
  await expect(await request.post(`/api/datasets/${id}/tables?name=budget.csv`, { data })).toBeOK();
  await page.goto(`/?dataset=${id}`);
  const budget = page.getByRole("complementary", { name: "Columns" }).locator("section", { hasText: "budget" });
  await expect(budget.getByRole("button")).toHaveText([/^Region/, /^Jan/, /^Feb/, /^Mar/]);

  const answer = await ask(page, "Sales vs budget by region");
  await answer.getByRole("button", { name: /^Turn the period columns of budget into rows of 2024/ }).click();
  await expect(answer.getByRole("row", { name: /East\s+40\s+6\b/ })).toBeVisible();
  await expect(budget.getByRole("heading")).toContainText("6 rows");
  await expect(budget.getByRole("button")).toHaveText([/^Region/, /^Date/, /^Value/]);
});

test("a verified answer is replayed, and labelled so", async ({ page, request }) => {
  await page.goto(`/?dataset=${await createDataset(request, "checked.csv", SHOP)}`);
  const first = await ask(page, "total takings");
  await first.getByRole("button", { name: "Mark as verified" }).click();
  await expect(first.getByRole("button", { name: "Verified", pressed: true })).toBeVisible();
  await expect(await ask(page, "Total takings?")).toContainText(/275.*Verified answer/s);
});

test("chats are searched, renamed and deleted in the sidebar", async ({ page, request }) => {
  const datasetId = await createDataset(request, "listed.csv", SHOP.replace("Takings", "Tips"));
  await page.goto(`/?dataset=${datasetId}`);
  await ask(page, "total tips");
  await ask(page, "median tips by item");
  const url = page.url();
  const chats = page.getByRole("region", { name: "Chats" });
  await chats.getByRole("searchbox").fill("no such question");
  await expect(chats).toContainText("Nothing matches.");
  await chats.getByRole("searchbox").fill("median tips");
  await chats.getByRole("button", { name: "Actions for total tips" }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Tip jar");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Tip jar");

  await chats.getByRole("button", { name: "Actions for Tip jar" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("heading", { name: /Ask about listed/ })).toBeVisible();
  await page.goto(url);
  await expect(page.getByRole("main")).toContainText("There is no such chat");
});

test("the language and the theme are kept, and stored answers change language", async ({ page }) => {
  await page.goto("/");
  await ask(page, "average salary");
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitem", { name: "Dark" }).click();
  await page.getByRole("button", { name: "中文" }).click();
  await expect(page.getByRole("article")).toContainText(/平均.*81,250.19/s);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a page takes no input before its scripts have come", async ({ page }) => {
  const { released, release } = held();
  await page.route("**/_next/**/*.js", (route) => released.then(() => route.continue()));
  await page.goto("/settings/audit", { waitUntil: "commit" });
  await expect(page.getByLabel("Search the log")).toBeDisabled();
  release();
  await expect(page.getByLabel("Search the log")).toBeEnabled();
});

test("a question that didn't reach the server can be sent again", async ({ page }) => {
  await page.goto("/");
  await page.route("**/api/chat", (route) => route.abort(), { times: 1 });
  const answer = await ask(page, "maximum age");
  await expect(answer.getByRole("alert")).toContainText("can't be reached");
  await answer.getByRole("button", { name: "Try again" }).click();
  await expect(answer.getByRole("article")).toContainText("45");
});

test("a long chat draws its last turns, and earlier ones on request, in its report or for a search", async ({
  page,
  request,
}) => {
  let chatId: string | undefined;
  for (let age = 20; age < 45; age++) {
    const data = { datasetId: "employees", chatId, question: `average salary where age is over ${age}` };
    chatId = (await (await request.post("/api/ask", { data })).json()).chatId;
  }
  await page.goto(`/chats/${chatId}`);
  await expect(page.getByRole("log").getByRole("heading", { name: /over 44/ })).toBeInViewport();
  await expect(page.getByTestId("answer")).toHaveCount(10);
  await page.getByRole("button", { name: "Show earlier answers (15)" }).click();
  await expect(page.getByTestId("answer")).toHaveCount(25);

  await page.reload();
  expect(await downloadedBy(page, "Export report")).toMatch(/over 20.*over 44/s);
  const chats = page.getByRole("region", { name: "Chats" });
  await chats.getByRole("searchbox").fill("age is over 27");
  await chats.locator("a[href*='turn=']").click();
  await expect(page.getByRole("log").getByRole("heading", { name: /over 27/ })).toBeInViewport();
});
