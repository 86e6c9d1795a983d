import AxeBuilder from "@axe-core/playwright";
import { type APIRequestContext, expect, type Page } from "@playwright/test";

/** Makes a dataset through the API, and gives its id. */
export async function createDataset(request: APIRequestContext, name: string, text: string) {
  const response = await request.post(`/api/datasets?name=${encodeURIComponent(name)}`, { data: Buffer.from(text) });
  expect(response.status(), await response.text()).toBe(201);
  return (await response.json()).id as string;
}

export function csvFile(name: string, text: string) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

/** Asks in the open chat, and gives the answer once it is whole. */
export async function ask(page: Page, question: string) {
  const composer = page.locator("textarea[name=question]");
  await composer.fill(question);
  const answers = page.getByTestId("answer");
  const before = await answers.count();
  await composer.press("Enter");
  await expect(answers.nth(before)).toHaveAttribute("aria-busy", "false");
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
