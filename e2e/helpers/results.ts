import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";

/** Opens a new chat that holds the results of these calls, and gives its cards. */
export async function openResults(page: Page, datasetId: string, ...calls: [tool: string, args: unknown][]) {
  const chatId = randomBytes(10).toString("hex");
  for (const [tool, args] of calls) {
    const data = { chatId, datasetId, action: { type: "run", call: { tool, args } } };
    const response = await page.request.post("/api/chat", { data });
    expect(response.ok(), await response.text()).toBe(true);
  }
  await page.goto(`/chats/${chatId}`);
  const cards = page.getByRole("article");
  await expect(cards).toHaveCount(calls.length);
  return cards;
}

/** The file that a click on a menu's item saves. */
export async function savedBy(page: Page, item: string) {
  const saving = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: item }).click();
  return readFile(await (await saving).path());
}
