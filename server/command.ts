import { createServer } from "node:http";
import next from "next";
import { openStore } from "@/lib/store/db";

export async function runCommand(args: string[]): Promise<void> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  await openStore();
  const port = Number(process.env.PORT ?? 3000);
  const app = next({ dev: args.includes("--dev"), hostname: "127.0.0.1", port });
  await app.prepare();
  createServer(app.getRequestHandler()).listen(port, "127.0.0.1");
}
