import type { Page } from "@playwright/test";
import { ask, expectAccessible, firstAdminLink, upload } from "./helpers/actions";
import { expect, test } from "./helpers/test";

const PASSWORD = "a long enough password";

async function createAccount(page: Page, link: string, fields: Record<string, string>) {
  await page.goto(link);
  for (const [label, value] of Object.entries({ ...fields, Password: PASSWORD }))
    await page.getByLabel(label).fill(value);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.locator("textarea")).toBeVisible();
}

test("an administrator sets up, invites a colleague and shares a dataset for reading", async ({
  page,
  browser,
  startApp,
}) => {
  const app = await startApp({ ASKFRAME_AUTH: "on" });
  await page.goto(`${app.url}/settings/model`);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

  await createAccount(page, (await firstAdminLink(app)).url, { Name: "Owner", Email: "owner@example.com" });
  await upload(page, "shops.csv", "shop,qty\nA,1\nB,2\n");
  await page.waitForURL(/dataset=/);
  const id = new URL(page.url()).searchParams.get("dataset");

  await page.goto(`${app.url}/settings/accounts`);
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("reader@example.com");
  await page.getByRole("button", { name: "Continue" }).click();
  const link = await page.getByLabel(/Send this link/).inputValue();
  await expectAccessible(page);

  const colleague = await (await browser.newContext()).newPage();
  await createAccount(colleague, link, { Name: "Reader" });
  expect((await colleague.request.get(`${app.url}/api/datasets/${id}`)).status()).toBe(404);

  await page.goto(`${app.url}/datasets/${id}`);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByLabel("Reader").check();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await colleague.goto(`${app.url}/?dataset=${id}`);
  await expect(await ask(colleague, "total qty")).toContainText("3");
  const chatUrl = colleague.url();
  await colleague.getByRole("button", { name: "Reader" }).click();
  await colleague.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(colleague.getByRole("button", { name: "Sign in" })).toBeEnabled();

  await colleague.goto(chatUrl);
  await colleague.getByLabel("Email").fill("reader@example.com");
  await colleague.getByLabel("Password").fill(PASSWORD);
  await colleague.getByRole("button", { name: "Sign in" }).click();
  await colleague.waitForURL(chatUrl);
  await colleague.close();
});
