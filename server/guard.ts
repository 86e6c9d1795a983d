import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { isLoopback, listenHost, publicUrl } from "@/lib/base/address";
import { type AppError, appError } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";

// Another site can point its own name at this machine (DNS rebinding), so only names that we know are served.
function isOurHost(host: string): boolean {
  const name = /^([^:@/\\[\]]+|\[[\da-f:.]+\])(:\d+)?$/i.exec(host)?.[1]?.toLowerCase();
  if (name === undefined) return false;
  if (isLoopback(name) || name === publicUrl()?.hostname) return true;
  if (isLoopback(listenHost())) return false;
  return (
    isIP(name.replace(/^\[|\]$/g, "")) !== 0 || [listenHost(), hostname()].some((own) => own.toLowerCase() === name)
  );
}

/** Why a request is refused, if it comes from another site's page or under another site's name. */
export function foreignRequest(path: string, headers: IncomingHttpHeaders): AppError | undefined {
  const { host = "", origin } = headers;
  if (!isOurHost(host)) return appError(403, msg("foreign-host"));
  const proxied = publicUrl();
  const ownOrigins = [proxied?.origin, host === proxied?.host ? undefined : `http://${host}`];
  const foreignOrigin = origin !== undefined && !ownOrigins.includes(origin);
  // A browser sends no Origin with an image or a link. Other sites may link to a page, but not to the API.
  const embedded = path.startsWith("/api/") && /^(cross|same)-site$/.test(String(headers["sec-fetch-site"]));
  return foreignOrigin || embedded ? appError(403, msg("foreign-origin")) : undefined;
}

/** The page may load nothing from another host, and run no script but ours. */
export function contentPolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
