import { processState } from "./process-state";

/** Why a request got no reply: the system's code for it, and whether a proxy may have had a part. */
export type Unreached = { code: string; proxied: boolean };

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

function variable(name: string): string {
  return process.env[name.toLowerCase()] || process.env[name] || "";
}

/** A proxy can't reach this machine's own servers, whatever NO_PROXY says. */
function proxyFor(url: string | URL): string | undefined {
  const { protocol, hostname } = new URL(url);
  const proxy = (protocol === "https:" && variable("HTTPS_PROXY")) || variable("HTTP_PROXY");
  if (!proxy || THIS_MACHINE.test(hostname)) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

/** `fetch`, honouring HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Node's own ignores. */
export async function outboundFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const proxy = proxyFor(url);
  if (!proxy) return fetch(url, init);
  const undici = await import("undici");
  const dispatcher = processState(
    `proxy ${proxy}`,
    // Proxies commonly allow a tunnel only to port 443, so plain HTTP is forwarded.
    () => new undici.EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false }),
  );
  return undici.fetch(url, { ...(init as object), dispatcher }) as unknown as Promise<Response>;
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  // undici has no code of its own for these.
  if (/\(407\)/.test(error.message)) return "PROXY_LOGIN";
  if (/^Proxy response/.test(error.message)) return "PROXY_REFUSED";
  const { code } = error as NodeJS.ErrnoException;
  return codeOf(error.cause) || (typeof code === "string" ? code : "");
}

/** Of what `outboundFetch` threw, only the code is kept: its words could quote a key or the proxy's password. */
export function unreached(url: string | URL, error: unknown): Unreached {
  return { code: codeOf(error), proxied: proxyFor(url) !== undefined };
}
