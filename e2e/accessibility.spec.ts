import { readdirSync } from "node:fs";
import { ask, expectAccessible } from "./helpers/actions";
import { createBoard } from "./helpers/boards";
import { expect, test } from "./helpers/test";

const SALES = { measures: [{ fn: "sum", column: "Sales" }] };
const PLANS = {
  Total: SALES,
  Months: { ...SALES, groupBy: [{ column: "Order Date", grain: "month" }, { column: "Category" }] },
  Orders: { limit: 40 },
};
const QUESTIONS = ["total sales", "sales by region", "top 5 products by profit", "total moolah", "sales in Eest"];

/** The address of every page in `app/`, so that a new one is checked too. */
const PAGES = readdirSync("app", { recursive: true, encoding: "utf8" })
  .map((file) => `/${file.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith("/page.tsx"))
  .map((file) => file.replace(/\/\(.*?\)|\/page\.tsx/g, "") || "/");

const LOOKS = [
  { colorScheme: "light", locale: "en-US", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", locale: "zh-CN", viewport: { width: 1280, height: 800 } },
  { colorScheme: "light", locale: "zh-CN", viewport: { width: 390, height: 844 } },
  { colorScheme: "dark", locale: "en-US", viewport: { width: 390, height: 844 } },
] as const;

for (const look of LOOKS) {
  test.describe(`${look.colorScheme}, ${look.locale}, ${look.viewport.width} px`, () => {
    test.use(look);

    test("no page has a serious axe finding or scrolls sideways", async ({ page, request }) => {
      test.slow();
      let chatId: string | undefined;
      for (const question of QUESTIONS) {
        chatId = (await (await request.post("/api/ask", { data: { datasetId: "sales", chatId, question } })).json())
          .chatId;
      }
      const ids = { datasets: "sales", chats: chatId, boards: await createBoard(request, "sales", PLANS) };
      for (const path of [...PAGES, "/nowhere"]) {
        await page.goto(
          path.replace(/(\w+)\/\[id\]/, (_, kind) => `${kind}/${ids[kind]}`),
          { waitUntil: "networkidle" },
        );
        await expectAccessible(page);
      }
    });

    test("nor has the composer's list, a dialog or the drawer", async ({ page }) => {
      await page.goto("/");
      const answer = await ask(page, "average salary by department");
      await page.locator("textarea").fill("/");
      await expect(page.getByRole("option", { name: /run_sql/ })).toBeVisible();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
      await answer.getByRole("button", { name: /^(Pin|固定)$/ }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await page.getByRole("dialog").locator("button[type=submit]").hover();
      await expectAccessible(page);
      await page.keyboard.press("Escape");
      if (look.viewport.width > 390) return;
      await page.getByRole("button", { name: /Open the sidebar|打开侧边栏/ }).click();
      await expectAccessible(page);
      await page.getByRole("navigation").getByRole("link").first().click();
      await expect(page.getByRole("navigation")).toBeHidden();
    });
  });
}

test("a question is asked, pinned and found on its board with the keyboard alone", async ({ page }) => {
  async function pressOn(target, tab = "Tab") {
    await expect(target).toBeVisible();
    for (let presses = 0; presses < 100; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      const before = await page.evaluateHandle(() => document.activeElement);
      await page.keyboard.press(tab);
      // A menu moves the focus a moment after the key.
      await expect.poll(() => before.evaluate((element) => element === document.activeElement)).toBe(false);
    }
    await expect(target).toBeFocused();
    await page.keyboard.press("Enter");
  }
  await page.goto("/");
  await expect(page.locator("textarea")).toBeFocused();
  await page.keyboard.type("median age?\n");
  const pin = page.getByRole("button", { name: "Pin", exact: true });
  await pressOn(pin, "Shift+Tab");
  await expect(page.getByLabel("Title", { exact: true })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(pin).toBeFocused();
  await pressOn(page.getByRole("link", { name: "Open the board" }), "Shift+Tab");
  const menu = page.getByRole("button", { name: "Arrange median age?" });
  await pressOn(menu);
  await expect(page.getByRole("menuitem", { disabled: false }).first()).toBeFocused();
  await pressOn(page.getByRole("menuitem", { name: "Rename" }), "ArrowDown");
  await expect(page.getByLabel("Name", { exact: true })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(menu).toBeFocused();
});
