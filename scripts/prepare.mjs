// Installs and builds whatever is missing or older than its source. It may import nothing but Node.
// --lean leaves out the tools of tests and lint; --no-build only installs.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["app", "components", "lib", "public", "server", "next.config.mjs", "package-lock.json"];
const INSTALLED = "node_modules/.askframe-installed";
const lean = process.argv.includes("--lean");
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };

const filesUnder = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];

function fingerprint(paths) {
  const hash = createHash("sha256");
  const files = paths.filter((path) => existsSync(path)).flatMap(filesUnder);
  for (const file of files.filter((name) => !name.includes(".test.")).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** Says what is being done, and what the command printed only if it fails. */
function run(command, doing) {
  const started = Date.now();
  console.error(doing);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, env, encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\nThis failed: ${command}`);
    process.exit(status ?? 1);
  }
  console.error(`  Done in ${Math.ceil((Date.now() - started) / 1000)} s.`);
}

function unlessCurrent(stampFile, inputs, work) {
  const wanted = fingerprint(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === wanted) return;
  work();
  writeFileSync(stampFile, wanted);
}

function install() {
  if (lean) {
    run("node scripts/install.mjs --lean", "Installing packages, once: 660 MB on disk, in about half a minute…");
  } else {
    run("node scripts/install.mjs", "Installing packages and test tools, once: 1 GB on disk, in about half a minute…");
  }
}

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isWhole = Object.keys(devDependencies).every((name) => existsSync(join("node_modules", name)));
if (!lean && !isWhole) rmSync(INSTALLED, { force: true });
unlessCurrent(INSTALLED, ["package-lock.json"], () => {
  // As npm's own `prepare` step, this runs right after an install.
  if (env.npm_lifecycle_event !== "prepare" || !isWhole) install();
});

if (!process.argv.includes("--no-build")) {
  unlessCurrent(".next/.askframe-built", SOURCES, () => {
    run("node scripts/build-server.mjs", "Building the command…");
    // A Turbopack build can't find DuckDB's native library once it is packed.
    run("node node_modules/next/dist/bin/next build --webpack", "Building the pages, once: about a minute…");
  });
}
