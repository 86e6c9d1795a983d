import { z } from "zod";
import { setting } from "./settings";

export function listenHost(): string {
  return setting("ASKFRAME_HOST", z.string().default("127.0.0.1"));
}

/** The address that people use when a proxy stands in front. */
export function publicUrl(): URL | undefined {
  const url = setting("ASKFRAME_PUBLIC_URL", z.url({ protocol: /^https?$/ }).optional());
  return url === undefined ? undefined : new URL(url);
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(hostname);
}

/** `ASKFRAME_AUTH=off` does not switch accounts off for a server that others can reach. */
export function accountsOn(): boolean {
  const asked = setting("ASKFRAME_AUTH", z.enum(["on", "off"]).optional()) === "on";
  return asked || !isLoopback(listenHost()) || publicUrl() !== undefined;
}
