import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
// BENCH_PYTHON names the interpreter of an environment with other versions of the peers.
const PYTHON = process.env.BENCH_PYTHON || here("out/venv/bin/python");

/** Runs a script of `peers/` in an environment of its own, made on first use, and gives what it prints. */
export function runPython(script: string, ...args: string[]): string {
  if (!existsSync(PYTHON)) {
    execFileSync("python3", ["-m", "venv", here("out/venv")]);
    execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", "-r", here("peers/requirements.txt")], {
      stdio: "inherit",
    });
  }
  return execFileSync(PYTHON, [here(`peers/${script}`), ...args], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}
