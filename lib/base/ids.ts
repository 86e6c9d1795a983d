import { randomBytes } from "node:crypto";

/** Safe in a URL and as a file name. */
export function newId(): string {
  return randomBytes(10).toString("hex");
}
