import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { appError, badInput } from "@/lib/base/errors";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import type { Cell } from "../engine";
import { querySeconds } from "../queue";
import { type Address, CONNECT_SECONDS } from "../warehouse/driver";
import { linkFailure, linkFault, refusal, transportFailure } from "../warehouse/failures";

// Spoken directly: the client package rounds integers past 2^53, follows redirects and can't abort a request.

const pageSchema = z.object({
  id: z.string(),
  nextUri: z.url().optional(),
  columns: z.array(z.object({ name: z.string(), type: z.string() })).optional(),
  data: z.custom<Cell[][]>(Array.isArray).optional(),
  error: z.object({ errorName: z.string(), message: z.string().default("") }).optional(),
});
export type Page = z.infer<typeof pageSchema>;
type Reply = { status: number; headers: Headers; text: string };

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<=[[,])-?\d{16,}(?=[,\]])/g;
const BUSY = [429, 502, 503, 504];
const RETRY_WAITS = [100, 400, 1500];

function parsePage(text: string): Page {
  const exact = /\d{16}/.test(text)
    ? text.replace(STRING_OR_LONG_INTEGER, (token) => (token.startsWith('"') ? token : `"${token}"`))
    : text;
  try {
    return pageSchema.parse(JSON.parse(exact));
  } catch {
    throw linkFailure("foreign");
  }
}

/** Only the path of `uri` is used, so that the password goes to no other host that the server may name. */
async function send(address: Address, uri: string, init: RequestInit): Promise<Reply> {
  const { host, port, user, tls, password } = address;
  const origin = `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${port}`;
  const { pathname, search } = new URL(uri, origin);
  // Trino reads these bytes as Latin-1.
  const basic = password && { authorization: `Basic ${btoa(`${user}:${password}`)}` };
  const response = await fetch(origin + pathname + search, {
    signal: AbortSignal.timeout(CONNECT_SECONDS * 1000),
    ...init,
    headers: { "x-trino-user": user, "x-trino-source": "askframe", ...basic, ...init.headers },
    redirect: "manual",
  });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

/** The header gives seconds or a date. */
function askedWait({ headers }: Reply): number {
  const value = headers.get("retry-after") ?? "";
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

/** What the server, or a gateway before it, says of a request that it turned down. */
function explanation({ status, text }: Reply, { password }: Address): string {
  const said = text.trimStart().startsWith("<") ? (text.match(/<title>([^<]*)/i)?.[1] ?? "") : text;
  const brief = hideSecret(said, password).replace(/\s+/g, " ").trim().slice(0, 300);
  return brief ? `HTTP ${status}: ${brief}` : `HTTP ${status}`;
}

/**
 * Any request may be repeated: a page is served again until the next is asked for,
 * and a statement does not start until its first page is.
 */
async function sendPatiently(address: Address, uri: string, init: RequestInit, stop?: AbortSignal): Promise<Reply> {
  for (const wait of RETRY_WAITS) {
    const reply = await send(address, uri, init).catch((error) => {
      if (linkFault(error) !== "dropped") throw error;
    });
    const asked = reply ? askedWait(reply) : 0;
    if (reply && (!BUSY.includes(reply.status) || asked >= querySeconds() * 1000)) return reply;
    await sleep(Math.max(wait, asked), undefined, { signal: stop });
  }
  return send(address, uri, init);
}

/** `stop` ends the waits between tries; only `init.signal` ends a request. */
export async function fetchPage(address: Address, uri: string, init: RequestInit, stop: AbortSignal): Promise<Page> {
  const { user, password = "", database } = address;
  if (/[^\0-\xff]/.test(user + password + database)) throw badInput(msg("warehouse-latin-only"));
  const reply = await sendPatiently(address, uri, init, stop).catch((error) => {
    throw transportFailure(error);
  });
  const { status } = reply;
  if (status === 200) return parsePage(reply.text);
  const reason = explanation(reply, address);
  if (status >= 300 && status < 400) throw linkFailure("redirect");
  const seconds = Math.ceil(askedWait(reply) / 1000);
  if (seconds > 0) throw appError(503, msg("warehouse-wait", { seconds, reason }), { retryAfter: seconds });
  throw refusal(status === 401 || status === 403 ? "sign-in" : "down", address, reason);
}

export async function cancelQuery(address: Address, nextUri: string): Promise<void> {
  // If this fails, Trino ends the query at its own limit, or once nobody fetches it.
  await sendPatiently(address, nextUri, { method: "DELETE" }).catch(() => {});
}
