import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/helpers/chromium.ts",
  // Each worker has a server and a browser of its own.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 1280, height: 800 }, locale: "en-US", screenshot: "only-on-failure" },
});
