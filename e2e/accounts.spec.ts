import type { Page } from "@playwright/test";
import { ask, createDataset, expectAccessible, firstAdminLink, upload } from "./helpers/actions";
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

async function manage(page: Page, name: string, action: string) {
  await page.getByRole("button", { name: `Manage ${name}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("an administrator sets up, invites a colleague, shares a dataset and resets a password", async ({
  page,
  request,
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

  // A reset link ends a lockout, and the account's API tokens.
  await colleague.goto(`${app.url}/settings/accounts`);
  await colleague.getByRole("button", { name: "New token" }).click();
  await colleague.getByLabel("What is it for?").fill("nightly");
  await colleague.getByRole("button", { name: "Continue" }).click();
  const headers = { authorization: `Bearer ${await colleague.getByLabel(/Copy this token/).inputValue()}` };
  const scriptStatus = async () => (await fetch(`${app.url}/api/datasets`, { headers })).status;
  expect(await scriptStatus()).toBe(200);
  const data = { email: "reader@example.com", password: "forgotten" };
  await Promise.all(Array.from({ length: 10 }, () => request.post(`${app.url}/api/sign-in`, { data })));
  expect((await request.post(`${app.url}/api/sign-in`, { data })).status()).toBe(429);
  await page.goto(`${app.url}/settings/accounts`);
  await manage(page, "Reader", "Password reset link");
  await createAccount(colleague, await page.getByLabel(/Send this link/).inputValue(), {});
  expect(await scriptStatus()).toBe(401);
  await colleague.close();
});

test("an administrator changes a password, withdraws a link, and settles what a leaver owns", async ({
  page,
  browser,
  startApp,
}) => {
  const app = await startApp({ ASKFRAME_AUTH: "on" });
  await createAccount(page, (await firstAdminLink(app)).url, { Name: "Owner", Email: "owner@example.com" });
  const invite = async (email) => (await page.request.post(`${app.url}/api/invitations`, { data: { email } })).json();
  await invite("mistake@example.com");
  const { request: leaver } = await browser.newContext({ baseURL: app.url });
  const { token } = await invite("leaver@example.com");
  await leaver.put("/api/sign-in/invitation", { data: { token, name: "Leaver", password: PASSWORD } });
  for (const name of ["kept.csv", "scratch.csv"]) await createDataset(leaver, name, "shop,qty\nA,1\n");

  await page.goto(`${app.url}/settings/accounts`);
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Change password" }).click();
  await dialog.getByLabel("Current password").fill(PASSWORD);
  await dialog.getByLabel("New password").fill("another long password");
  await dialog.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByText("Your password is changed")).toBeVisible();

  await page.getByRole("button", { name: "Invite" }).click();
  await dialog.getByLabel("Email").fill("no@domain");
  await dialog.getByRole("button", { name: "Continue" }).click();
  await expect(dialog.getByRole("alert")).toContainText("must be an email address");
  await page.keyboard.press("Escape");

  const links = page.getByRole("list", { name: "Links not yet used" });
  await expect(links).toContainText(/mistake@example.com.*by Owner/);
  await links.getByRole("button", { name: "Withdraw" }).click();
  await expect(links).toBeHidden();

  await manage(page, "Leaver", "Make administrator");
  await expect(page.getByText("Administrator", { exact: true })).toHaveCount(2);
  await leaver.post("/api/invitations", { data: { email: "friend@example.com" }, headers: { origin: app.url } });
  await page.reload();
  await expect(links).toContainText(/friend@example.com.*by Leaver/);
  await manage(page, "Leaver", "Deactivate");
  await expect(dialog).toContainText("Deactivate Leaver?");
  expect((await leaver.get("/api/session")).status()).toBe(200);
  await dialog.getByRole("button", { name: "Deactivate" }).click();
  await expect(page.getByText("Deactivated")).toBeVisible();
  await expect(links).toBeHidden();

  await manage(page, "Leaver", "Transfer or delete their work");
  await dialog.getByRole("button", { name: "Delete scratch" }).click();
  await dialog.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(dialog.getByRole("listitem")).toHaveText([/kept/]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Transfer all" }).click();
  await expect(page.getByRole("link", { name: /^kept/ })).toBeVisible();
});
