import { calls, inOrder, type ModelServer, says, stall, startModel, thenCloses } from "../test/model-server";
import { ask, upload } from "./helpers/actions";
import { downloadedBy } from "./helpers/boards";
import { held } from "./helpers/held";
import { test as base, expect } from "./helpers/test";

const SHOP = "Branch,Item,Takings\nHarbour,Tea,1207\nHarbour,Cake,80\nHillside,Tea,45\n";
const TOTAL = { measures: [{ fn: "sum", column: "Takings" }] };
const BY_BRANCH = { ...TOTAL, groupBy: [{ column: "Branch" }] };

/** A server of its own with a scripted model, open on a new chat about an uploaded file. */
const test = base.extend<{ model: ModelServer }>({
  model: async ({ page, startApp }, use) => {
    const model = await startModel();
    await page.goto((await startApp(model.env)).url);
    await expect(page.getByText("scripted sees your question")).toBeVisible();
    await upload(page, "cafes.csv", SHOP);
    await expect(page.getByRole("heading", { name: /Ask about cafes/ })).toBeVisible();
    await use(model);
    model.close();
  },
});

test("upload, ask, table, chart, follow-up and reload, with a model that sees no cell", async ({ page, model }) => {
  model.reply = thenCloses(calls(["query", BY_BRANCH]), "**Roughly** 9,999 in all. ![x](http://127.0.0.1:1/x.png)");
  const answer = await ask(page, "Which shop does best?");
  await expect(answer.getByRole("row", { name: /Harbour\s+1,287/ })).toBeVisible();
  await expect(answer.locator(".recharts-bar-rectangle")).toHaveCount(2);
  await expect(answer.locator("strong")).toHaveText("Roughly");
  await expect(answer.locator("mark")).toHaveText("9,999");
  await expect(answer.locator("img")).toHaveCount(0);

  await answer.getByRole("button", { name: "What the model saw" }).click();
  await page.getByLabel("Exactly as sent").check();
  await expect.poll(() => page.getByRole("dialog").locator("pre").allTextContents()).toEqual(model.bodies);
  await page.keyboard.press("Escape");

  model.reply = thenCloses(calls(["query", TOTAL]));
  await expect(await ask(page, "And together?")).toContainText("1,332");
  expect(model.bodies.at(-1)).toContain("Which shop does best?");
  expect(model.bodies.join()).not.toMatch(/Harbour|Hillside|\b1,?287\b/);
  await page.reload();
  await expect(page.getByRole("article")).toHaveText([/1,287/, /1,332/]);
});

test("a model that fails leaves its results, and can be tried again", async ({ page, model }) => {
  model.reply = inOrder(calls(["query", TOTAL]), { status: 401, body: { error: { message: "bad key" } } });
  const answer = await ask(page, "Total?");
  await expect(answer.getByRole("article")).toContainText("1,332");
  await expect(answer.getByRole("alert")).toContainText(/key/i);
  model.reply = thenCloses(calls(["query", BY_BRANCH]));
  await answer.getByRole("button", { name: "Try again" }).click();
  await expect(answer.getByRole("article")).toContainText("1,287");
  await expect(answer.getByRole("alert")).toHaveCount(0);
  await expect(page.getByTestId("answer")).toHaveCount(1);
});

test("a result shows while the model is still busy, and Stop hangs up on it", async ({ page, model }) => {
  model.reply = inOrder(calls(["query", TOTAL]), [stall]);
  await page.locator("textarea").fill("Total?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article")).toContainText("1,332");
  await expect.poll(() => model.requests.length).toBe(2);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByTestId("answer")).toContainText("Stopped.");
  await expect.poll(() => model.open).toBe(0);
  await page.reload();
  await expect(page.getByTestId("answer")).toContainText(/1,332.*Stopped\./s);
});

test("an answer goes on while another page is open", async ({ page, model }) => {
  const { released, release } = held();
  model.reply = thenCloses([() => released, ...calls(["query", TOTAL])]);
  await page.locator("textarea").fill("Total?");
  await page.keyboard.press("Enter");
  await expect.poll(() => model.open).toBe(1);
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page).toHaveURL(/settings\/model/);
  release();
  await page.getByRole("link", { name: "Total?" }).click();
  await expect(page.getByTestId("answer")).toContainText(/1,332.*Done\./s);
});

test("a value that matches nothing is the user's to pick", async ({ page, model }) => {
  model.reply = thenCloses(
    calls(["query", { ...TOTAL, filters: [{ column: "Branch", op: "eq", value: "the port" }] }]),
  );
  const answer = await ask(page, "Takings at the port?");
  await answer.getByRole("button", { name: "Harbour" }).click();
  await expect(answer.getByRole("article")).toContainText("1,287");
  expect(model.bodies.join()).not.toContain("Harbour");
});

test("a call that fails on the data is mended without its error's text", async ({ page, model }) => {
  model.reply = thenCloses(calls(["run_sql", { sql: "select cast(Branch as integer) from cafes" }]));
  const answer = await ask(page, "Number the shops");
  model.reply = inOrder(calls(["query", TOTAL]), says("Mended."));
  await answer.getByRole("button", { name: "Ask the model to mend it" }).click();
  await expect(answer.getByRole("article")).toContainText("1,332");
  expect(model.bodies.join()).not.toContain("Harbour");
});

test("/ picks the tool for one question", async ({ page, model }) => {
  model.reply = thenCloses(calls(["run_sql", { sql: "select count(*) as n from cafes" }]));
  await page.locator("textarea").fill("/run");
  await expect(page.getByRole("option", { name: /run_sql/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await ask(page, "How many?");
  expect(model.requests[0].tool_choice).toEqual({ type: "function", function: { name: "run_sql" } });
  await ask(page, "Again");
  expect(model.requests[2].tool_choice).toBe("auto");
});

test("the model can offer the chat as a report", async ({ page, model }) => {
  model.reply = thenCloses(calls(["query", BY_BRANCH]));
  await ask(page, "Which shop does best?");
  model.reply = thenCloses(calls(["report", {}]));
  await ask(page, "Write it up");
  expect(await downloadedBy(page, "Download the report")).toMatch(/Which shop does best\?.*1,287/s);
});

test("a retry that fails keeps the cards and their edits, and one from an older tab leaves later answers alone", async ({
  page,
  model,
}) => {
  const refused = { status: 401, body: { error: { message: "bad key" } } };
  model.reply = inOrder(calls(["query", TOTAL], ["query", BY_BRANCH]), refused);
  const answer = await ask(page, "Total?");
  await answer.getByRole("button", { name: "Remove by Branch" }).click();
  await expect(answer.getByRole("article")).toHaveText([/1,332/, /1,332/]);
  const { released, release } = held();
  model.reply = () => released.then(() => refused);
  await answer.getByRole("button", { name: "Try again" }).click();
  await expect(answer).toHaveAttribute("aria-busy", "true");
  await expect(answer.getByRole("article")).toHaveText([/1,332/, /1,332/]);
  release();
  await expect(answer.getByRole("alert")).toHaveCount(1);
  await expect(answer.getByRole("article")).toHaveText([/1,332/, /1,332/]);

  const newer = await page.context().newPage();
  await newer.goto(page.url());
  await expect(newer.getByRole("article")).toHaveCount(2);
  model.reply = thenCloses(calls(["query", { measures: [{ fn: "max", column: "Takings" }] }]));
  await ask(newer, "The most?");
  model.reply = thenCloses(calls(["query", TOTAL]));
  await answer.getByRole("button", { name: "Try again" }).click();
  await expect(answer.getByRole("article")).toHaveText([/1,332/]);
  await newer.reload();
  await expect(newer.getByRole("article")).toHaveText([/1,332/, /1,207/]);
});

test("the names across a table on its side reach the model only once they are confirmed", async ({ page, model }) => {
  await upload(page, "reviews.csv", "Name,Wombat,Quokka\nTeamwork,4,5\nPunctuality,3,4\n");
  await expect(page.getByText("Are these the names of the columns? Name, Wombat, Quokka")).toBeVisible();
  const welcome = page.url();
  model.reply = () => says("Hello.");
  await ask(page, "Who did best?");
  expect(model.bodies.join()).toContain("unnamed_1_2");
  expect(model.bodies.join()).not.toMatch(/Wombat|Quokka/);

  await page.goto(welcome);
  await page.getByRole("button", { name: "Yes, they are names" }).click();
  await expect(page.getByText("may be data")).toBeHidden();
  await ask(page, "Who did best?");
  expect(model.bodies.at(-1)).toContain("Wombat");
});

test("a double click on a starter makes one chat, and on Send does not stop the answer", async ({ page, model }) => {
  const starter = page
    .getByRole("region")
    .getByRole("button")
    .filter({ hasText: /Takings/ })
    .first();
  await starter.evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await expect(page.getByTestId("answer")).toHaveAttribute("aria-busy", "false");

  const { released, release } = held();
  model.reply = () => released.then(() => says("All done."));
  await page.locator("textarea").fill("Hello");
  await page.getByRole("button", { name: "Send" }).dblclick();
  release();
  await expect(page.getByTestId("answer").last()).toContainText("All done.");
  expect((await (await page.request.get(new URL("/api/chats", page.url()).href)).json()).chats).toHaveLength(1);
});

test("SQL has a chart and rows behind it, and an edit of a plan's SQL can be taken back after a reload", async ({
  page,
  model,
}) => {
  const sql =
    "select Branch, sum(Takings) as all_takings, sum(Takings) / sum(sum(Takings)) over () as share from cafes group by 1";
  model.reply = thenCloses(calls(["run_sql", { sql }]));
  const answer = await ask(page, "Shares?");
  await expect(answer.getByRole("row", { name: /Harbour\s+1,287\s+96\.6%/ })).toBeVisible();
  await answer.getByRole("table").or(answer.getByRole("grid")).getByText("1,287").click();
  await page.getByRole("menuitem", { name: /rows/i }).click();
  await expect(page.getByRole("row", { name: /Harbour\s+Cake\s+80/ })).toBeVisible();

  model.reply = thenCloses(calls(["query", BY_BRANCH]));
  await ask(page, "By branch?");
  const card = page.getByRole("article").last();
  await card.getByRole("button", { name: "SQL", exact: true }).last().click();
  const box = card.getByRole("textbox", { name: "SQL" });
  await box.fill((await box.inputValue()).replace("sum(", "max("));
  await box.press("Control+Enter");
  await expect(card.getByRole("columnheader", { name: /Maximum Takings/ })).toBeVisible();
  await page.reload();
  await expect(card.getByRole("columnheader", { name: /Maximum Takings/ })).toBeVisible();
  await card.getByRole("button", { name: "Back to before the SQL edit" }).click();
  await expect(card.getByRole("row", { name: /Harbour\s+1,287/ })).toBeVisible();
});
