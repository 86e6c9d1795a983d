import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { freePort } from "../../test/free-port";

export type App = {
  url: string;
  pid: number;
  dataDir: string;
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
};

const COMMAND = fileURLToPath(new URL("../../bin/askframe.cjs", import.meta.url));
/** All that the server inherits, so that no key or setting of the caller's reaches it. */
const INHERITED = ["PATH", "HOME", "TMPDIR", "TEMP", "SystemRoot"];

/** Serves the production build on a free port, with an empty data folder unless `env` names one. */
export async function launchApp(env: Record<string, string> = {}, args: string[] = []): Promise<App> {
  const scratch = await mkdtemp(join(tmpdir(), "askframe-e2e-"));
  const settings = { PORT: String(await freePort()), ASKFRAME_DATA_DIR: scratch, ...env };
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  const child = spawn(process.execPath, [COMMAND, ...args], { env: { ...inherited, ...settings } });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));

  const url = `http://127.0.0.1:${settings.PORT}`;
  async function stop(signal?: NodeJS.Signals) {
    child.kill(signal);
    await closed;
    await rm(scratch, { recursive: true, force: true });
  }
  while (!(await fetch(`${url}/api/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null) {
      await stop();
      throw new Error(`The server did not start. "npm run prepare" builds it.\n${output}`);
    }
    await sleep(20);
  }
  return { url, pid: Number(child.pid), dataDir: settings.ASKFRAME_DATA_DIR, output: () => output, stop };
}
