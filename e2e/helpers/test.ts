import { test as base, expect } from "@playwright/test";
import { type App, launchApp } from "./app";
import { chromiumPath } from "./chromium";

type TestFixtures = {
  /** A server for this test alone, for one that needs settings or an empty store. It is stopped after the test. */
  startApp(env?: Record<string, string>): Promise<App>;
};

/** `page` and `request` point at one server that the tests share, or at the running one that `E2E_URL` names. */
export const test = base.extend<TestFixtures, { sharedUrl: string }>({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, executablePath: chromiumPath() }),
    { scope: "worker" },
  ],
  sharedUrl: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      if (process.env.E2E_URL) return use(process.env.E2E_URL);
      const app = await launchApp();
      await use(app.url);
      await app.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ sharedUrl }, use) => use(sharedUrl),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  startApp: async ({}, use) => {
    const apps: App[] = [];
    await use(async (env) => {
      const app = await launchApp(env);
      apps.push(app);
      return app;
    });
    await Promise.all(apps.map((app) => app.stop()));
  },
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(page);
    expect(faults, "uncaught errors in the page").toEqual([]);
  },
});

export { expect };
