import { chromium, type Page } from "@playwright/test";
import { chromiumPath } from "../../e2e/helpers/chromium";
import { withServer } from "../server";
import { median, printTable, timed } from "../timing";
import { longChat } from "./workspace";

const QUESTIONS = [
  "total sales by region",
  "sales by month",
  "average profit by category",
  "top 5 products by profit",
  "number of orders by channel",
  "total profit in 2024",
  "sales by quarter and segment",
];

// A string, since it runs in the page: from an event to the frame after the last result's sentence has changed.
const timeFrom = (event: string): string => `void (window.timing = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("No new result came.")), 10000);
  const sentence = () => [...document.querySelectorAll("[data-testid=answer] article")].at(-1)?.querySelector("p").textContent;
  const before = sentence();
  addEventListener("${event}", ({ timeStamp }) => {
    const check = () => (sentence() !== before ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(check));
    requestAnimationFrame(check);
  }, { once: true, capture: true });
}))`;

/** Of the scripts that the page's HTML names. Its DOM can't say which those are, since webpack removes some. */
async function scriptKilobytes(page: Page): Promise<number> {
  const html = await (await page.request.get(page.url())).text();
  const paths = [...html.matchAll(/<script src="([^"]+)"[^>]* async/g)].map(([, path]) => path);
  const loaded = await page.evaluate<{ name: string; encodedBodySize: number }[]>(
    `performance.getEntriesByType("resource").map((entry) => entry.toJSON())`,
  );
  const sizes = new Map(loaded.map(({ name, encodedBodySize }) => [new URL(name).pathname, encodedBodySize]));
  return paths.reduce((sum, path) => sum + Number(sizes.get(path)), 0) / 1024;
}

async function timeQuestion(page: Page, question: string): Promise<number> {
  await page.locator("textarea").fill(question);
  // The time that a person takes to type it.
  await page.waitForTimeout(1000);
  await page.evaluate(timeFrom("keydown"));
  await page.locator("textarea").press("Enter");
  return page.evaluate<number>("timing");
}

/** Removes the last result's last chip, then undoes and redoes that. */
async function timeEdits(page: Page): Promise<number[]> {
  const times = [];
  for (const name of [/^Remove/, "Undo", "Redo", "Undo", "Redo"]) {
    const button = page.getByRole("article").last().getByRole("button", { name }).last();
    await page.waitForTimeout(500);
    await page.evaluate(timeFrom("click"));
    await button.click();
    times.push(await page.evaluate<number>("timing"));
  }
  return times;
}

export async function timePage(): Promise<void> {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  await withServer(async (client, app) => {
    const page = await browser.newPage();
    const open = async (path: string, selector: string): Promise<number> =>
      (await timed(() => page.goto(app.url + path).then(() => page.locator(selector).last().waitFor())))[0];
    const firstLoad = await open("/?dataset=sales", "textarea");
    const scripts = await scriptKilobytes(page);
    const times = [];
    for (const question of QUESTIONS) times.push(await timeQuestion(page, question));
    const edits = await timeEdits(page);
    const chatId = await longChat(client, 200);
    printTable(
      "The page, in Chromium",
      ["", ""],
      [
        ["first load of a new server, ms", firstLoad],
        ["its JavaScript as sent, kB", scripts],
        ["Enter to figures on the page, first question, ms", times[0]],
        ["Enter to figures on the page, median, ms", median(times)],
        ["an edit by chips, median, ms", median(edits)],
        ["open a chat of 200 results, ms", await open(`/chats/${chatId}`, "[data-testid=answer] article")],
        ["Enter to figures in that chat, ms", await timeQuestion(page, "profit by channel")],
      ],
    );
  }).finally(() => browser.close());
}
