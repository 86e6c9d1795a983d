import { isDeepStrictEqual } from "node:util";
import { eq, sql } from "drizzle-orm";
import PQueue from "p-queue";
import { appError, badInput } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { processState } from "@/lib/base/process-state";
import { deleteSecret, readSecret, writeSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import { db } from "@/lib/store/db";
import { type OutsideTool, outsideServers } from "@/lib/store/outside-servers";
import type { OfferedTool } from "../gate/tools";
import { listOutsideTools } from "./client";
import type { Endpoint } from "./endpoint";
import { objectSchema } from "./tool-schema";

export type OutsideServer = typeof outsideServers.$inferSelect;

const LONGEST_TOOL_NAME = 64;

function secretName(id: string): string {
  return `outside-${id}`;
}

export function endpointOf({ id, address, transport }: OutsideServer): Endpoint {
  return { address, transport, secret: readSecret(secretName(id), address) };
}

export function listServers(): Promise<OutsideServer[]> {
  return db().select().from(outsideServers).orderBy(sql`rowid`);
}

async function requireServer(id: string): Promise<OutsideServer> {
  const server = (await listServers()).find((candidate) => candidate.id === id);
  if (!server) throw appError(404, msg("no-such-outside-server"));
  return server;
}

/** Changes take turns, so that two quick clicks both count. */
function changeTools(id: string, change: (tools: OutsideTool[]) => OutsideTool[]): Promise<OutsideServer> {
  return processState("outside-changes", () => new PQueue({ concurrency: 1 })).add(async () => {
    const server = await requireServer(id);
    const tools = change(server.tools);
    await db().update(outsideServers).set({ tools }).where(eq(outsideServers.id, id));
    return { ...server, tools };
  });
}

async function listedTools(endpoint: Endpoint, signal: AbortSignal): Promise<OutsideTool[]> {
  const listed = await listOutsideTools(endpoint, signal);
  return listed.map(({ name, description = "", inputSchema }) => ({ name, description, inputSchema, allowed: false }));
}

export async function addServer(input: Endpoint & { name: string }, signal: AbortSignal): Promise<OutsideServer> {
  const { secret, ...given } = input;
  const server = { ...given, id: newId(), tools: await listedTools(input, signal) };
  if (secret) writeSecret(secretName(server.id), server.address, secret);
  await db().insert(outsideServers).values(server);
  return server;
}

/** A tool stays allowed only if it is word for word the one that was allowed. */
export async function refreshServer(id: string, signal: AbortSignal): Promise<OutsideServer> {
  const listed = await listedTools(endpointOf(await requireServer(id)), signal);
  return changeTools(id, (before) =>
    listed.map((tool) => before.find((old) => isDeepStrictEqual({ ...old, allowed: false }, tool)) ?? tool),
  );
}

export function allowTool(id: string, name: string, allowed: boolean): Promise<OutsideServer> {
  return changeTools(id, (tools) => {
    const known = tools.map((tool) => tool.name);
    if (!known.includes(name)) throw badInput(msg("unknown-tool", { name, known }));
    return tools.map((tool) => (tool.name === name ? { ...tool, allowed } : tool));
  });
}

export async function removeServer(id: string): Promise<void> {
  await requireServer(id);
  await db().delete(outsideServers).where(eq(outsideServers.id, id));
  deleteSecret(secretName(id));
}

export async function requireAllowed(serverId: string, tool: string): Promise<OutsideServer> {
  const server = (await listServers()).find(({ id }) => id === serverId);
  if (server?.tools.some(({ name, allowed }) => allowed && name === tool)) return server;
  throw appError(409, msg("outside-tool-not-allowed", { tool }));
}

/** Named `server__tool`, in the characters that every provider takes. No built-in tool has two underscores in a row. */
export async function allowedTools(): Promise<OfferedTool[]> {
  const plain = (text: string): string => text.replace(/[^\w-]+/g, "_").replace(/^_|_$/g, "");
  const taken = new Set<string>();
  return (await listServers()).flatMap((server) =>
    server.tools.flatMap(({ name: tool, description, inputSchema, allowed }) => {
      // A name must start with a letter.
      const prefix =
        plain(server.name)
          .replace(/^(?=[^a-z])/i, "mcp_")
          .slice(0, 20) || "outside";
      const stem = `${prefix}__${plain(tool)}`.slice(0, LONGEST_TOOL_NAME - 4);
      const name = taken.has(stem) ? `${stem}_${taken.size}` : stem;
      taken.add(name);
      const schema = objectSchema(inputSchema as OfferedTool["schema"]);
      return allowed ? { name, description, schema, outside: { serverId: server.id, server: server.name, tool } } : [];
    }),
  );
}
