import { homedir } from "node:os";
import type { MCPClientConfig } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { z } from "zod";
import { appError } from "@/lib/base/errors";
import { hideSecret } from "@/lib/base/secrets";
import { setting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";
import type { TRANSPORTS } from "@/lib/store/outside-servers";

/** `secret` is a URL's bearer token, or a command's variables as lines of NAME=value. */
export type Endpoint = { transport: (typeof TRANSPORTS)[number]; address: string; secret?: string };

const name = z.string().trim().min(1).max(60);

const remoteServer = z.strictObject({
  name,
  transport: z.enum(["http", "sse"]).default("http"),
  url: z
    .url({ protocol: /^https?$/, error: "must start with http:// or https://", abort: true })
    .refine((url) => !/^[^?#]*\/\/[^/]*@/.test(url), "must hold no user or password; the token has its own field"),
  token: z
    .string()
    .trim()
    .regex(/^[ -~]*$/, "must be plain ASCII")
    .optional(),
});

const commandServer = z.strictObject({
  name,
  transport: z.literal("stdio"),
  command: z
    .string()
    .trim()
    .regex(/^(?:[^"']|"[^"]*"|'[^']*')+$/, "must be a command whose quotes are closed"),
  variables: z
    .string()
    .refine((text) => linesOf(text).every((line) => /^\w+=/.test(line)), "must be lines of NAME=value")
    .optional(),
});

export const newServerSchema = z
  .discriminatedUnion("transport", [remoteServer, commandServer])
  .transform((input): Endpoint & { name: string } => ({
    name: input.name,
    transport: input.transport,
    address: input.transport === "stdio" ? input.command : input.url,
    secret: input.transport === "stdio" ? input.variables : input.token,
  }));

function linesOf(text = ""): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function variablesOf(text?: string): Record<string, string> {
  return Object.fromEntries(linesOf(text).map((line) => line.split(/=(.*)/, 2)));
}

/** Quotes keep spaces in a word. Nothing else is special, since there is no shell. */
function wordsOf(command: string): string[] {
  const words = command.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

export function openTransport(
  { transport, address, secret }: Endpoint,
  send: typeof fetch,
): MCPClientConfig["transport"] {
  if (transport !== "stdio") {
    const headers = secret ? { authorization: `Bearer ${secret}` } : undefined;
    // A redirect could carry the token, or a call, to an address that nobody allowed.
    return { type: transport, url: address, headers, redirect: "error", fetch: send };
  }
  // Whoever reaches the settings page need not be someone who may run programs on this machine.
  if (setting("ASKFRAME_OUTSIDE_COMMANDS", z.enum(["on", "off"]).default("off")) === "off") {
    throw appError(403, msg("outside-commands-off"));
  }
  const [command = "", ...args] = wordsOf(address);
  // The transport adds only PATH, HOME and their like. What the child prints could put its keys in our log.
  return new StdioTransport({ command, args, env: variablesOf(secret), cwd: homedir(), stderr: "ignore" });
}

/** For what the server says, which may echo them. */
export function withoutSecrets(text: string, { transport, secret }: Endpoint): string {
  const secrets = transport === "stdio" ? Object.values(variablesOf(secret)) : [secret];
  return secrets.reduce<string>(hideSecret, text);
}
