import { homedir } from "node:os";
import type { MCPClientConfig } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { z } from "zod";
import { appError } from "@/lib/base/errors";
import { rule } from "@/lib/base/input-problems";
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
    .url({
      protocol: /^https?$/,
      error: rule("must start with http:// or https://", "必须以 http:// 或 https:// 开头"),
      abort: true,
    })
    .refine(
      (url) => !/^[^?#]*\/\/[^/]*@/.test(url),
      rule(
        "must hold no user or password; the token has its own field",
        "不能包含用户名或密码；令牌请填在单独的输入框中",
      ),
    ),
  token: z
    .string()
    .trim()
    .regex(/^[ -~]*$/, rule("must be plain ASCII", "只能包含 ASCII 字符"))
    .optional(),
});

const commandServer = z.strictObject({
  name,
  transport: z.literal("stdio"),
  command: z
    .string()
    .trim()
    .regex(/^(?:[^"']|"[^"]*"|'[^']*')+$/, rule("must be a command whose quotes are closed", "命令中的引号必须成对")),
  variables: z
    .string()
    .refine(
      (text) => linesOf(text).every((line) => /^\w+=/.test(line)),
      rule("must be lines of NAME=value", "每行应为 NAME=value"),
    )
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
