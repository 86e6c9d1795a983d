import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { claude51, gemini, gpt6, moonshot, openRouter } from "../test/model-providers";
import { calls, MODEL_KEY, startModel, thenCloses } from "../test/model-server";
import { startProxy } from "../test/proxy-server";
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

test("a model is picked from the server's list, and its settings and key outlive other choices", async ({
  page,
  startApp,
}) => {
  const [app, model] = await Promise.all([startApp(), startModel()]);
  const { baseUrl } = model.settings;
  async function save() {
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Saved.")).toBeVisible();
  }
  await page.goto(`${app.url}/settings/model`);
  await page.getByLabel("Provider").selectOption("deepseek");
  await page.getByLabel("Base URL").fill(baseUrl);
  await page.getByLabel("API key").fill(MODEL_KEY);
  await page.getByRole("button", { name: "List models" }).click();
  await expect(page.getByText("The server does not list deepseek-flash")).toBeVisible();
  expect(model.listings).toHaveLength(1);
  await page.getByLabel("Models on this server").selectOption("larger");
  await save();
  await expectAccessible(page);

  await page.getByLabel("Provider").selectOption("builtin");
  await save();
  await page.reload();
  await page.getByLabel("Provider").selectOption("deepseek");
  await expect(page.getByLabel("Base URL")).toHaveValue(baseUrl);
  await expect(page.getByLabel("Models on this server")).toHaveValue("larger");

  await page.getByLabel("Base URL").fill(`${baseUrl}1`);
  await save();
  await page.getByLabel("Base URL").fill(baseUrl);
  await expect(page.getByLabel("API key")).toHaveAttribute("placeholder", /keep the saved key/);
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect.poll(() => model.headers.at(-1)?.authorization).toBe(`Bearer ${MODEL_KEY}`);

  await page.getByRole("button", { name: "Remove the key" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByLabel("API key")).not.toHaveAttribute("placeholder", /keep the saved key/);
  model.close();
});

test("each provider with rules of its own answers a question and a follow-up", async ({ page, startApp }) => {
  const [app, model] = await Promise.all([startApp(), startModel()]);
  for (const [provider, script] of Object.entries({
    gemini,
    anthropic: claude51,
    openrouter: openRouter,
    azure: gpt6,
    moonshot,
  })) {
    await page.goto(`${app.url}/settings/model`);
    await page.getByLabel("Provider").selectOption(provider);
    await page.getByLabel("Base URL").fill(model.settings.baseUrl);
    await page.getByLabel("Model name").fill("scripted");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Saved.")).toBeVisible();
    model.reply = script(["calculate_salary_statistics", {}]);
    await page.goto(app.url);
    await expect(await ask(page, "What do people earn?")).toContainText("Done.");
    await expect(await ask(page, "Once more, please")).toContainText("Done.");
  }
  model.close();
});

test("a hosted model is reached through HTTPS_PROXY, and a failure names its fix", async ({ page, startApp }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const [key, cert] = [info.outputPath("key.pem"), info.outputPath("cert.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=models.test -addext subjectAltName=DNS:models.test";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const model = await startModel();
  const secure = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
    pipeline(socket, connect(Number(new URL(model.settings.baseUrl).port), "127.0.0.1"), socket, () => {}),
  );
  await once(secure.listen(0, "127.0.0.1"), "listening");
  const proxy = await startProxy(secure.address().port);
  const env = { ...model.env, ASKFRAME_BASE_URL: "https://models.test/v1", HTTPS_PROXY: proxy.url };
  const [wary, trusting] = await Promise.all([startApp(env), startApp({ ...env, NODE_EXTRA_CA_CERTS: cert })]);

  await page.goto(`${wary.url}/settings/model`);
  await expect(page.getByText(/certificate is not trusted.*NODE_EXTRA_CA_CERTS/)).toBeVisible();

  model.reply = thenCloses(calls(["count_rows", { table: "orders" }]));
  await page.goto(`${trusting.url}/settings/model`);
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByText(/It works.*follow-up/)).toBeVisible();
  expect([model.requests.length, new Set(proxy.asked)]).toEqual([3, new Set(["models.test:443"])]);
  for (const server of [model, secure, proxy]) server.close();
});
