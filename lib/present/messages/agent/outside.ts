import type { MessageCatalogue } from "../catalogue";
import { notReached } from "../network";

const SETTLED = { approved: "已批准", denied: "已拒绝", expired: "已过期" };

export const outsideMessages = {
  "approval-needed": ({ server, tool, args }: { server: string; tool: string; args: string }) => ({
    en: `The model asks to call ${tool} on ${server} with ${args}. It waits for your approval.`,
    zh: `模型请求调用 ${server} 的 ${tool}，参数为 ${args}，正在等待你的批准。`,
  }),
  "approval-settled": ({ state }: { state: keyof typeof SETTLED }) => ({
    en: `This call no longer waits for approval: it is already ${state}.`,
    zh: `该调用${SETTLED[state]}，不再等待批准。`,
  }),
  "outside-tool-not-allowed": ({ tool }: { tool: string }) => ({
    en: `The outside tool ${tool} is no longer allowed.`,
    zh: `外部工具 ${tool} 已被停用。`,
  }),
  "no-such-outside-server": () => ({
    en: "There is no such MCP server. It may have been removed.",
    zh: "找不到该 MCP 服务器，可能已被移除。",
  }),
  "outside-failed": ({ reason }: { reason: string }) => ({
    en: `The MCP server could not be used: ${reason}`,
    zh: `无法使用该 MCP 服务器：${reason}`,
  }),
  "outside-unreachable": ({ code, proxied }: { code: string; proxied: boolean }) =>
    notReached({ en: "The MCP server can't be reached.", zh: "无法连接该 MCP 服务器。" }, code, proxied),
  "outside-refused": ({ status }: { status: number }) => ({
    en: `The MCP server refused the request (HTTP ${status}). Check its address, transport and token.`,
    zh: `MCP 服务器拒绝了请求（HTTP ${status}）。请检查地址、传输方式和令牌。`,
  }),
  "outside-garbled": () => ({
    en: "The reply broke off, or was not that of an MCP server. Check the address and the transport.",
    zh: "回复中途断开，或不是 MCP 服务器的格式。请检查地址和传输方式。",
  }),
  "outside-command-failed": () => ({
    en: "The MCP server's command did not start, or ended without an answer. Try it in a terminal.",
    zh: "MCP 服务器的命令未能启动，或未作回复就已退出。请先在终端里试运行。",
  }),
  "outside-commands-off": () => ({
    en: "Askframe starts an MCP server's command only if it was itself started with ASKFRAME_OUTSIDE_COMMANDS=on.",
    zh: "只有在启动 Askframe 时设置了 ASKFRAME_OUTSIDE_COMMANDS=on，才能通过命令启动 MCP 服务器。",
  }),
  "outside-timeout": ({ seconds }: { seconds: number }) => ({
    en: `The MCP server did not answer within ${seconds} seconds.`,
    zh: `MCP 服务器在 ${seconds} 秒内没有响应。`,
  }),
} satisfies MessageCatalogue;
