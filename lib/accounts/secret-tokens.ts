import { createHash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What is stored of a token, so that a copy of the store lets nobody in. */
export function digestOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
