import AxeBuilder from "@axe-core/playwright";
import { type APIRequestContext, expect, type Page } from "@playwright/test";
import type { App } from "./app";

/** Makes a dataset through the API, and gives its id. */
export async function createDataset(request: APIRequestContext, name: string, text: string | Uint8Array) {
  const response = await request.post(`/api/datasets?name=${encodeURIComponent(name)}`, { data: Buffer.from(text) });
  expect(response.status(), await response.text()).toBe(201);
  return (await response.json()).id as string;
}

export function csvFile(name: string, text: string) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

/** Chooses a file in the sidebar. Playwright itself would not wait for the input to work. */
export async function upload(page: Page, name: string, text: string) {
  const input = page.getByLabel("Upload a file");
  await expect(input).toBeEnabled();
  await input.setInputFiles(csvFile(name, text));
}

/** The link that a server with accounts prints. Its output comes by a pipe, perhaps after its first reply. */
export async function firstAdminLink(app: App) {
  const link = /http\S+#invite=(\S+)\n/;
  await expect.poll(app.output).toMatch(link);
  const [url, token] = app.output().match(link);
  return { url: url.trim(), token };
}

/** Asks in the open chat, and gives the answer once it is whole. */
export async function ask(page: Page, question: string) {
  const composer = page.locator("textarea[name=question]");
  await composer.fill(question);
  const answers = page.getByTestId("answer");
  // An answer shows its result before it has ended, and until then Enter sends nothing.
  await expect(answers.and(page.locator("[aria-busy=true]"))).toHaveCount(0);
  const before = await answers.count();
  await composer.press("Enter");
  await expect(answers.nth(before)).toHaveAttribute("aria-busy", "false", { timeout: 30_000 });
  return answers.nth(before);
}

/** No serious or critical axe finding, and no sideways scroll, in the page as it stands. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  expect.soft(findings, page.url()).toEqual([]);
  // A wide table may scroll in its own box; the page and its full-height panes may not.
  const overflowing = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("main, main [data-pane]")]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => `${element.tagName} is ${element.scrollWidth} px wide`),
  );
  expect.soft(overflowing, page.url()).toEqual([]);
}
