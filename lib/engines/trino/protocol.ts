import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type Address, CONNECT_SECONDS } from "@/lib/connections/driver";
import { warehouseFailure } from "@/lib/connections/failures";
import type { Cell } from "../engine";

// Spoken directly: the client package rounds integers past 2^53, follows redirects and can't abort a request.

const pageSchema = z.object({
  nextUri: z.url().optional(),
  columns: z.array(z.object({ name: z.string(), type: z.string() })).optional(),
  data: z.custom<Cell[][]>(Array.isArray).optional(),
  error: z.object({ errorName: z.string(), message: z.string().default("") }).optional(),
});
export type Page = z.infer<typeof pageSchema>;

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<=[[,])-?\d{16,}(?=[,\]])/g;
const BUSY = [429, 502, 503, 504];
const BUSY_WAITS = [100, 400, 1500];

function parsePage(text: string): Page {
  const exact = /\d{16}/.test(text)
    ? text.replace(STRING_OR_LONG_INTEGER, (token) => (token.startsWith('"') ? token : `"${token}"`))
    : text;
  return pageSchema.parse(JSON.parse(exact));
}

/** Only the path of `uri` is used, so that the password goes to no other host that the server may name. */
function send(address: Address, uri: string, init: RequestInit): Promise<Response> {
  const { host, port, user, tls, password } = address;
  const origin = `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${port}`;
  const { pathname, search } = new URL(uri, origin);
  const basic = password && { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` };
  const headers = { "x-trino-user": user, "x-trino-source": "askframe", ...basic, ...init.headers };
  return fetch(origin + pathname + search, { ...init, headers, redirect: "error" });
}

export async function fetchPage(address: Address, uri: string, init: RequestInit, tries = 0): Promise<Page> {
  const [response, text] = await send(address, uri, init)
    .then(async (reply) => [reply, await reply.text()] as const)
    .catch((error) => {
      throw warehouseFailure("down", address, error.cause?.code ?? error.cause?.message ?? error.message);
    });
  const { status } = response;
  if (BUSY.includes(status) && tries < BUSY_WAITS.length) {
    await sleep(BUSY_WAITS[tries]);
    return fetchPage(address, uri, init, tries + 1);
  }
  if (status === 401 || status === 403) throw warehouseFailure("sign-in", address, text.slice(0, 200));
  try {
    if (response.ok) return parsePage(text);
  } catch {
    // Some other server's page, reported below.
  }
  throw warehouseFailure("down", address, `HTTP ${status}, not a reply of Trino's`);
}

export async function cancelQuery(address: Address, nextUri: string): Promise<void> {
  const init = { method: "DELETE", signal: AbortSignal.timeout(CONNECT_SECONDS * 1000) };
  // If this fails, Trino ends the query at its own limit, or once nobody fetches it.
  await send(address, nextUri, init).catch(() => {});
}
