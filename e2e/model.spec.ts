import { calls, MODEL_KEY, startModel, thenCloses } from "../test/model-server";
import { ask, expectAccessible } from "./helpers/actions";
import { expect, test } from "./helpers/test";

test("an administrator connects a model, tests it and asks with it", async ({ page, startApp }) => {
  const [app, model] = await Promise.all([startApp(), startModel()]);
  await page.goto(`${app.url}/settings/model`);
  await page.getByLabel("Provider").selectOption("deepseek");
  await page.getByLabel("Base URL").fill(model.settings.baseUrl);
  await page.getByLabel("API key").fill(MODEL_KEY);

  model.reply = () => ({ status: 401, body: { error: { message: `Bad key ${MODEL_KEY}` } } });
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByText(/rejected the API key.*Bad key \[hidden\]/)).toBeVisible();

  model.reply = () => calls(["count_rows", { table: "orders" }]);
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByText("It works")).toBeVisible();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByLabel("API key")).toHaveAttribute("placeholder", /keep the saved key/);
  expect(await page.content()).not.toContain(MODEL_KEY);
  await page.getByLabel("Base URL").fill(`${model.settings.baseUrl}/other`);
  await expect(page.getByLabel("API key")).not.toHaveAttribute("placeholder", /keep the saved key/);

  model.reply = thenCloses(calls(["calculate_salary_statistics", {}]), "Those are the salaries.");
  await page.goto(app.url);
  await expect(await ask(page, "What do people earn?")).toContainText("Those are the salaries.");
  expect(model.headers.at(-1)?.authorization).toBe(`Bearer ${MODEL_KEY}`);
  expect(app.output()).not.toContain(MODEL_KEY);
  model.close();
});
