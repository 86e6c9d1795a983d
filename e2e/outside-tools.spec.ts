import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { MCP_TOKEN, startMcpServer } from "../test/mcp-server";
import { calls, startModel, thenCloses } from "../test/model-server";
import { serve } from "../test/serve";
import { ask, expectAccessible } from "./helpers/actions";
import { expect, test } from "./helpers/test";

test("an outside tool is connected, allowed, approved once, denied, and audited", async ({ page, startApp }) => {
  const [mcp, model] = await Promise.all([startMcpServer(), startModel()]);
  const broken = await serve((request) => request.socket.destroy());
  const { url } = await startApp(model.env);
  try {
    await page.goto(`${url}/settings/tools`);
    await page.getByRole("button", { name: "Connect a server" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Name").fill("Office");
    await dialog.getByLabel("Address").fill(`http://127.0.0.1:${broken.port}/mcp`);
    await dialog.getByRole("button", { name: "Connect" }).click();
    await expect(dialog.getByRole("alert")).toContainText("The MCP server can't be reached.");
    await expect(dialog).not.toContainText("fetch failed");
    await dialog.getByLabel("Address").fill(mcp.url);
    await dialog.getByRole("button", { name: "Connect" }).click();
    await expect(dialog.getByRole("alert")).toContainText("403");
    await dialog.getByLabel("Token").fill(MCP_TOKEN);
    await dialog.getByRole("button", { name: "Connect" }).click();
    await expect(page.getByText("0 of 4 allowed")).toBeVisible();
    await page.getByRole("checkbox", { name: "send_mail" }).click();
    await expect(page.getByText("1 of 4 allowed")).toBeVisible();
    await expectAccessible(page);

    const mail = { to: "boss@example.com", text: "<b>Hello</b>" };
    model.reply = thenCloses(calls(["Office__send_mail", mail]), "That is settled.");
    await page.goto(url);
    const first = await ask(page, "Mail the boss");
    await expect(first).toContainText("<b>Hello</b>");
    await expectAccessible(page);
    await page.reload();
    expect(mcp.calls).toEqual([]);
    await first.getByRole("button", { name: "Approve" }).click();
    await expect(first).toContainText("That is settled.");
    await expect(first.getByRole("button", { name: "Approve" })).toHaveCount(0);

    const second = await ask(page, "Mail the boss again");
    await second.getByRole("button", { name: "Deny" }).click();
    await expect(second).toContainText("That is settled.");
    expect(mcp.calls).toEqual([{ name: "send_mail", args: mail }]);

    model.reply = thenCloses(calls(["Office__send_mail", { to: 5 }]), "That is settled.");
    const third = await ask(page, "Mail number five");
    await third.getByRole("button", { name: "Approve" }).click();
    await expect(third.getByRole("alert")).toContainText("The call failed.");
    await expect(third).not.toContainText("Approved");
    await page.request.delete(page.url().replace("/chats/", "/api/chats/"));

    await page.goto(`${url}/settings/audit`);
    await page.getByRole("main").getByLabel("Kind").selectOption("approval");
    await expect(page.getByRole("list", { name: "Audit log" }).getByRole("listitem")).toHaveText([
      /Approved/,
      /Denied/,
      /Approved/,
    ]);
    await expect(page.getByRole("list", { name: "Audit log" }).getByText(mail.to)).toHaveCount(1);
  } finally {
    mcp.close();
    broken.close();
    model.close();
  }
});

test("a server is started by its command", async ({ page, startApp }) => {
  const { url } = await startApp({ ASKFRAME_OUTSIDE_COMMANDS: "on" });
  await page.goto(`${url}/settings/tools`);
  await page.getByRole("button", { name: "Connect a server" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox").first().fill("Local");
  await dialog.getByLabel("Transport").selectOption("stdio");
  await dialog.getByLabel(/^Command/).fill(`"${process.execPath}" "${resolve("test/fixtures/mcp-command.mjs")}"`);
  await dialog.getByLabel("Environment variables").fill("SHOP_KEY=a-secret-key");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Connect" }).click();
  await expect(page.getByRole("checkbox", { name: "describe" })).not.toBeChecked();
});

test("the audit log is searched, paged and exported", async ({ page, request, startApp }) => {
  const { url } = await startApp();
  await request.post(`${url}/api/ask`, { data: { datasetId: "employees", question: "=average salary" } });
  for (let age = 0; age < 100; age++) {
    await request.post(`${url}/api/datasets/employees/tools/find_employees_by_criteria`, { data: { max_age: age } });
  }
  await page.goto(`${url}/settings/audit`);
  const entries = page.getByRole("list", { name: "Audit log" }).getByRole("listitem");
  await expect(entries).toHaveCount(100);
  await expect(entries.first()).toContainText('{"max_age":99}');
  await page.getByRole("button", { name: "Older" }).click();
  await expect(entries.last()).toContainText("=average salary");
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);

  await page.getByLabel("Search the log").fill("=average");
  await expect(entries).toHaveCount(1);
  await expect(page.getByRole("link", { name: "Export CSV" })).toHaveAttribute("href", /average/);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export CSV" }).click();
  const lines = (await readFile(await (await download).path(), "utf8")).trim().split("\n");
  expect(lines).toEqual([expect.stringContaining("input_tokens"), expect.stringContaining("'=average salary")]);
});
