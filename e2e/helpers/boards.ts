import { readFile } from "node:fs/promises";
import type { APIRequestContext, Page } from "@playwright/test";

/** Makes a board through the API, with a tile for each titled plan, and gives its id. */
export async function createBoard(request: APIRequestContext, datasetId: string, plans: Record<string, object>) {
  const post = async (path: string, data: object) =>
    (await request.post(path, { data, failOnStatusCode: true })).json();
  const { id } = await post("/api/boards", { title: "Monthly review" });
  for (const [title, plan] of Object.entries(plans)) {
    const result = await post(`/api/datasets/${datasetId}/tools/query`, plan);
    await post(`/api/boards/${id}/tiles`, { title, resultId: result.id });
  }
  return id as string;
}

export function tile(page: Page, title: string) {
  return page.getByRole("main").getByRole("region", { name: title, exact: true });
}

/** Presses a button, and gives the text of the web page that it or its menu downloads. */
export async function downloadedBy(page: Page, button: string) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  if (button === "Export report") await page.getByRole("menuitem", { name: "Web page" }).click();
  return readFile(await (await download).path(), "utf8");
}
