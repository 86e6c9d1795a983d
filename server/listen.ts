import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { z } from "zod";
import { listenHost } from "@/lib/base/address";
import { setting } from "@/lib/base/settings";

const IDLE_MS = 30 * 60_000;

export type Listening = { server: Server; port: number; url: string };

export async function listen(): Promise<Listening> {
  const wanted = setting("PORT", z.coerce.number().int().min(0).max(65535).default(3000));
  const host = listenHost();
  // A large upload may take any time, so long as it keeps moving. Keep-alive outlasts a proxy's usual 60 s.
  const server = createServer({ requestTimeout: 0, headersTimeout: 70_000, keepAliveTimeout: 65_000 });
  server.setTimeout(IDLE_MS).listen(wanted, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE"
      ? new Error(`Port ${wanted} is in use. Choose another with --port or PORT.`)
      : error;
  });
  const { port } = server.address() as AddressInfo;
  const shown = /^(0\.0\.0\.0|::)$/.test(host) ? "localhost" : host;
  return { server, port, url: `http://${isIPv6(shown) ? `[${shown}]` : shown}:${port}` };
}
