import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { dataFolder } from "./paths";

const secretsSchema = z.array(z.object({ name: z.string(), address: z.string(), value: z.string() }));
type Secrets = z.infer<typeof secretsSchema>;

function secretsFile(): string {
  return join(dataFolder(), "secrets.json");
}

// Synchronous throughout, so that two changes cannot interleave.
function readAll(): Secrets {
  if (!existsSync(secretsFile())) return [];
  try {
    return secretsSchema.parse(JSON.parse(readFileSync(secretsFile(), "utf8")));
  } catch {
    // A parser's own error would quote the file.
    throw new Error(`${secretsFile()} can't be read. Restore it, or delete it and enter the keys and passwords again.`);
  }
}

function replace(isOld: (secret: Secrets[number]) => boolean, entries: Secrets): void {
  const secrets = [...readAll().filter((secret) => !isOld(secret)), ...entries];
  const draft = `${secretsFile()}.new`;
  writeFileSync(draft, JSON.stringify(secrets), { mode: 0o600, flush: true });
  renameSync(draft, secretsFile());
}

/** A key or password is given out only for the address that it was entered for. */
export function readSecret(name: string, address: string): string | undefined {
  return readAll().find((secret) => secret.name === name && secret.address === address)?.value;
}

export function writeSecret(name: string, address: string, value: string): void {
  replace((old) => old.name === name, [{ name, address, value }]);
}

/** Sets or removes the secret for one address, and keeps those of the same name for others. */
export function setSecretAt(name: string, address: string, value: string | undefined): void {
  replace((old) => old.name === name && old.address === address, value === undefined ? [] : [{ name, address, value }]);
}

export function secretAddresses(name: string): string[] {
  return readAll().flatMap((secret) => (secret.name === name && secret.value ? secret.address : []));
}

export function deleteSecret(name: string): void {
  replace((old) => old.name === name, []);
}

// Local servers take placeholders such as "x" or "none", which occur in ordinary words and JSON.
const SHORTEST_HIDDEN = 6;

/** For text from the other end, which may echo the secret: plainly, escaped, or with its middle starred out. */
export function hideSecret(text: string, secret: string | undefined): string {
  if (!secret || secret.length < SHORTEST_HIDDEN) return text;
  const escaped = JSON.stringify(secret).slice(1, -1);
  const forms = [secret, escaped, escaped.replaceAll("/", "\\/"), encodeURIComponent(secret)];
  return forms
    .reduce((rest, form) => rest.replaceAll(form, "[hidden]"), text)
    .replace(/(?<![\w-])([\w-]*)\*{3,}([\w-]{3,})/g, (whole, start, end) =>
      secret.startsWith(start) && secret.endsWith(end) ? "[hidden]" : whole,
    );
}
