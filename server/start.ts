import { stat } from "node:fs/promises";
import next from "next";
import { firstAdminToken, invitationPath, resetTokenFor } from "@/lib/accounts/invitations";
import { currentChoice } from "@/lib/agent/providers/endpoint";
import { accountsOn, publicUrl } from "@/lib/base/address";
import { dataPath } from "@/lib/base/paths";
import { openDataFolder } from "./data-folder";
import { guarded } from "./http";
import { listen } from "./listen";
import { loadFile, loadSamples } from "./load-files";
import type { Options } from "./options";

async function checkFiles(files: string[]): Promise<void> {
  for (const file of files) {
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) throw new Error(`There is no file at ${file}.`);
  }
}

async function accountLinks(url: string, { resetPassword }: Options): Promise<string[]> {
  if (!accountsOn()) return [];
  const first = await firstAdminToken();
  if (first)
    return [`Accounts are on. Create the first administrator with this one-time link: ${url}${invitationPath(first)}`];
  if (!resetPassword) return [];
  return [`Set a new password with this one-time link: ${url}${invitationPath(await resetTokenFor(resetPassword))}`];
}

export async function start(options: Options): Promise<void> {
  await checkFiles(options.files);
  await openDataFolder();
  // A mistake in the model's variables is better told now than at the first question.
  await currentChoice();
  const { server, port, url: localUrl } = await listen();
  const url = publicUrl()?.origin ?? localUrl;
  const app = next({ dev: options.dev, port, httpServer: server, quiet: true });

  async function prepare(): Promise<string[]> {
    await Promise.all([app.prepare(), loadSamples()]);
    const lines = [`Askframe is ready at ${url}`, `Data folder: ${dataPath()}`];
    for (const file of options.files) {
      const { id, name } = await loadFile(file);
      lines.push(`${name}: ${url}/?dataset=${id}`);
    }
    return [...lines, ...(await accountLinks(url, options))];
  }

  // Requests that come early wait, so that a healthy reply means ready.
  const ready = prepare();
  const serve = app.getRequestHandler();
  server.on(
    "request",
    guarded((request, response) => ready.then(() => serve(request, response)), options.dev),
  );
  // A signal ends the process at once, as whatever was acknowledged is already stored; `exit` would wait for running
  // queries. Only a container's first process has to ask, since the system ignores its signals.
  if (process.pid === 1) for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(0));
  console.log((await ready).join("\n"));
  // Next loads a route at its first request, which would add 100 ms to the first question.
  if (!options.dev) await fetch(`${localUrl}/api/chat`, { method: "OPTIONS" }).catch(() => undefined);
}
