// `npm ci`, less the packages that Askframe never loads. With --lean, also less those that only tests and lint use.
// npm can leave out nothing finer than all devDependencies, so it is given a shorter manifest and lock file.
// This may import nothing but Node.
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { lockWithout } from "./lock-without.mjs";

/** TypeScript is not among them, since Next.js reads tsconfig.json with it. */
const FOR_CHECKS = /^(@axe-core\/|@biomejs\/|@modelcontextprotocol\/|@playwright\/|(fast-check|tsx|vitest)$)/;
/** Next.js's image resizer, and a stand-in that Tailwind brings for processors that DuckDB does not run on. */
const NEVER_LOADED = ["sharp", "@tailwindcss/oxide-wasm32-wasi"];
const STAGE = join(".cache", "install");

const lean = process.argv.includes("--lean");
const onGlibc = Boolean(process.report.getReport().header.glibcVersionRuntime);
const isUnwanted = (name) =>
  NEVER_LOADED.includes(name) || (onGlibc && name.includes("musl")) || (lean && FOR_CHECKS.test(name));

const lock = lockWithout(JSON.parse(readFileSync("package-lock.json", "utf8")), isUnwanted);
rmSync(STAGE, { recursive: true, force: true });
mkdirSync(STAGE, { recursive: true });
writeFileSync(join(STAGE, "package-lock.json"), JSON.stringify(lock));
writeFileSync(join(STAGE, "package.json"), JSON.stringify(lock.packages[""]));
copyFileSync(".npmrc", join(STAGE, ".npmrc"));

// The last two undo what an `npm install --global` or `npm pack --dry-run` around this would hand down.
const command = "npm ci --ignore-scripts --include=dev --no-audit --no-fund --global=false --dry-run=false";
const { status } = spawnSync(command, { cwd: STAGE, shell: true, stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

const installed = join(STAGE, "node_modules");
if (lean) {
  const sourceMaps = readdirSync(installed, { recursive: true }).filter((file) => /\.[cm]?[jt]s\.map$/.test(file));
  for (const file of sourceMaps) rmSync(join(installed, file));
}
// By renaming, so that a server that runs from this folder is never long without its packages.
if (existsSync("node_modules")) renameSync("node_modules", join(STAGE, "former"));
renameSync(installed, "node_modules");
rmSync(STAGE, { recursive: true });
