// Takes the manual's pictures from the running app: `npm run pictures`, or `npm run pictures -- NAME…` for some.
import { chromium, expect } from "@playwright/test";
import { ask, firstAdminLink } from "../e2e/helpers/actions";
import { launchApp } from "../e2e/helpers/app";
import { chromiumPath } from "../e2e/helpers/chromium";
import { clientOf } from "../e2e/helpers/client";

const WIDTH = 1180;
const button = (scope, name) => scope.getByRole("button", { name, exact: true });

async function answer(page, datasetId, question) {
  await page.goto(`/?dataset=${datasetId}`);
  return ask(page, question);
}

/** The result's card, in a window that is tall enough for all of it. */
async function card(page, datasetId, question, height = 1100) {
  await page.setViewportSize({ width: WIDTH, height });
  const reply = await answer(page, datasetId, question);
  await reply.locator(".recharts-surface").first().waitFor();
  return reply.getByRole("article");
}

async function openFile(page, app, path) {
  await page.goto(`/datasets/${(await clientOf(app).uploadFile(path)).id}`);
}

/** Each follows its page of the guide on a fresh server, and gives the part to show, or nothing for the window. */
const SCENES = {
  async "first-answer"(page) {
    await card(page, "sales", "sales by region in 2025", 790);
  },
  async model(page) {
    await page.setViewportSize({ width: WIDTH, height: 540 });
    await page.goto("/settings/model");
    await page.getByLabel("Provider").selectOption("deepseek");
    await page.getByLabel("API key").waitFor();
  },
  async workbook(page, app) {
    await openFile(page, app, "docs/guide/examples/2024年分公司业绩.xlsx");
    await page.getByLabel("Column for the sheets' names").fill("分公司");
  },
  targets: (page) => card(page, "sales-and-targets", "sales vs target by region in 2025"),
  people: (page) => card(page, "staff", "attrition by department in 2025"),
  async cleaning(page, app) {
    const { id } = await clientOf(app).uploadFile("docs/guide/examples/crm.csv");
    const reply = await answer(page, id, "Top 5 accounts by amount");
    await button(reply, "Review spellings of Account").click();
    await expect(button(page, "Apply to this answer")).toBeEnabled();
    return page.getByRole("dialog");
  },
  async "next-month"(page, app) {
    await openFile(page, app, "docs/guide/examples/jan.csv");
    await expect(page.getByLabel("Replace or append")).toBeEnabled();
    await page.getByLabel("Replace or append").setInputFiles("docs/guide/examples/feb.csv");
    await page.getByRole("radio", { name: /replacing the overlap/ }).check();
    return page.getByRole("dialog");
  },
  async review(page) {
    await page.setViewportSize({ width: WIDTH, height: 1080 });
    const reply = await answer(page, "sales-and-targets", "Build me a monthly review");
    await reply.getByRole("link").click();
    await page.locator(".recharts-bar-rectangle").first().waitFor();
  },
  async team(page, app) {
    await page.setViewportSize({ width: WIDTH, height: 540 });
    await page.goto((await firstAdminLink(app)).url);
    const fields = { Name: "Analyst", Email: "analyst@example.com", Password: "a long enough password" };
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await button(page, "Continue").click();
    await page.locator("textarea").waitFor();
    await page.request.post("/api/invitations", { data: { email: "finance@example.com" }, failOnStatusCode: true });
    await page.goto("/settings/accounts");
    await page.getByText("finance@example.com").waitFor();
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  for (const name of names) {
    if (!SCENES[name]) throw new Error(`The pictures are: ${Object.keys(SCENES).join(", ")}`);
    const app = await launchApp(name === "team" ? { ASKFRAME_AUTH: "on" } : {});
    try {
      const page = await browser.newPage({
        baseURL: app.url,
        viewport: { width: WIDTH, height: 760 },
        locale: "en-US",
      });
      const shown = (await SCENES[name](page, app)) ?? page;
      await page.mouse.move(0, 0);
      await page.waitForLoadState("networkidle");
      await shown.screenshot({ path: `docs/guide/pictures/${name}.png`, animations: "disabled" });
      await page.close();
      console.log(name);
    } finally {
      await app.stop();
    }
  }
} finally {
  await browser.close();
}
