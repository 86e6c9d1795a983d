// Installs and builds whatever is missing or older than its source. It may import nothing but Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["app", "components", "lib", "public", "server", "next.config.mjs", "package-lock.json"];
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

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit", env });
  if (status !== 0) process.exit(status ?? 1);
}

function unlessCurrent(stampFile, inputs, work) {
  const wanted = fingerprint(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === wanted) return;
  work();
  writeFileSync(stampFile, wanted);
}

unlessCurrent("node_modules/.askframe-installed", ["package-lock.json"], () => {
  // As npm's own `prepare` step, this runs right after an install.
  if (env.npm_lifecycle_event !== "prepare" || !existsSync("node_modules/next")) {
    run("npm ci --ignore-scripts --include=dev --no-audit --no-fund --global=false");
  }
});

if (!process.argv.includes("--no-build")) {
  unlessCurrent(".next/.askframe-built", SOURCES, () => {
    run("node scripts/build-server.mjs");
    // A Turbopack build can't find DuckDB's native library once it is packed.
    run("node node_modules/next/dist/bin/next build --webpack");
  });
}
