import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** `E2E_CHROMIUM`, else one on PATH, else Playwright's own. */
export function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
  return process.env.E2E_CHROMIUM || onPath || chromium.executablePath();
}

export default function installIfMissing() {
  if (existsSync(chromiumPath())) return;
  if (process.env.E2E_CHROMIUM) throw new Error(`E2E_CHROMIUM names no file: ${process.env.E2E_CHROMIUM}`);
  try {
    const install = ["node_modules/@playwright/test/cli.js", "install", "--no-shell", "chromium"];
    execFileSync(process.execPath, install, { stdio: "inherit" });
  } catch (cause) {
    const advice = "Install one (on Debian: apt-get install chromium fonts-noto-cjk) or set E2E_CHROMIUM.";
    throw new Error(`No Chromium was found, and Playwright's download failed. ${advice}`, { cause });
  }
}
