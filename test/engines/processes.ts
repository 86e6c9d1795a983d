import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Server processes that share a scratch folder and end together. */
export function serverGroup(name: string, stopSignal: NodeJS.Signals, owner?: { uid: number; gid: number }) {
  const folder = mkdtempSync(join(tmpdir(), `askframe-${name}-`));
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const children: ChildProcess[] = [];
  const running = () => children.filter((child) => child.exitCode === null && child.signalCode === null);
  const kill = () => running().map((child) => child.kill(stopSignal) && once(child, "exit"));
  process.once("exit", kill);
  let log = "";

  async function stop() {
    await Promise.all(kill());
    rmSync(folder, { recursive: true, force: true });
  }

  return {
    folder,
    stop,
    /** Writes a file that only the servers may read, and gives its path. */
    write(name: string, text: string) {
      const path = join(folder, name);
      writeFileSync(path, text, { mode: 0o600 });
      if (owner) chownSync(path, owner.uid, owner.gid);
      return path;
    },
    start(command: string, args: string[]) {
      const child = spawn(command, args, { cwd: folder, ...owner });
      for (const output of [child.stdout, child.stderr]) {
        output?.on("data", (text) => {
          log = (log + text).slice(-4000);
        });
      }
      children.push(child);
    },
    /** Repeats `check` until it passes. If a server ends or time runs out first, the error holds the log. */
    async ready(check: () => Promise<unknown>) {
      for (const deadline = Date.now() + 300_000; ; await sleep(500)) {
        try {
          return await check();
        } catch (cause) {
          if (Date.now() < deadline && running().length === children.length) continue;
          await stop();
          throw new Error(`${name} did not start:\n${log}`, { cause });
        }
      }
    },
  };
}
