import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { openStore } from "@/lib/store/db";

// Each test file gets a data folder of its own, and none of the caller's settings.
for (const name of Object.keys(process.env)) if (/^ASKFRAME_|_PROXY$|_API_KEY$/i.test(name)) delete process.env[name];
const dataDir = mkdtempSync(join(tmpdir(), "askframe-test-"));
process.env.ASKFRAME_DATA_DIR = dataDir;
await openStore();

afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
