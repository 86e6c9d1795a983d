import { execFileSync } from "node:child_process";

// Child processes and workers run from dist/, so it must match the source under test.
export default function setup() {
  execFileSync(process.execPath, ["scripts/build-server.mjs"], { stdio: "inherit" });
}
