import type { TextCatalogue } from "@/components/ui/locale";

export const outsideText = {
  title: { en: "Outside tools", zh: "外部工具" },
  hint: {
    en: "Let the model use the tools of MCP servers. Each tool is off until you allow it, and each call shows its arguments and waits for approval.",
    zh: "让模型使用 MCP 服务器提供的工具。每个工具默认关闭，需逐个允许；每次调用都会先显示参数并等待批准。",
  },
  connectServer: { en: "Connect a server", zh: "连接服务器" },
  connect: { en: "Connect", zh: "连接" },
  none: { en: "No server is connected", zh: "尚未连接服务器" },
  noneHint: {
    en: "With one, the model can fetch an exchange rate, look up an order or send a mail.",
    zh: "连接后，模型可以获取汇率、查询订单或发送邮件。",
  },
  url: { en: "Address", zh: "地址" },
  transport: { en: "Transport", zh: "传输方式" },
  token: { en: "Token (optional)", zh: "令牌（可选）" },
  tokenHint: {
    en: "Sent as a bearer token to this address only. It stays on the server.",
    zh: "仅作为 Bearer 令牌发送到此地址，并只保存在服务器上。",
  },
  stdio: { en: "Local program (stdio)", zh: "本机程序（stdio）" },
  command: { en: "Command", zh: "命令" },
  commandHint: {
    en: "Runs on Askframe's machine, with no shell. Askframe must be started with ASKFRAME_OUTSIDE_COMMANDS=on.",
    zh: "在 Askframe 所在的机器上运行，不经过 shell。启动 Askframe 时需设置 ASKFRAME_OUTSIDE_COMMANDS=on。",
  },
  variables: { en: "Environment variables (optional)", zh: "环境变量（可选）" },
  variablesHint: {
    en: "One NAME=value to a line. Put keys here: they stay on the server and are never shown.",
    zh: "每行一个 NAME=value。请把密钥填在这里：它们只保存在服务器上，不会再显示。",
  },
  listAgain: { en: "List tools again", zh: "重新获取工具" },
  noTools: { en: "This server offers no tools.", zh: "该服务器没有提供工具。" },
  allowedCount: (allowed: number, all: number) => ({
    en: `${allowed} of ${all} allowed`,
    zh: `已允许 ${allowed} 个，共 ${all} 个`,
  }),
  removeTitle: (name: string) => ({ en: `Remove ${name}?`, zh: `移除 ${name}？` }),
  removeHint: {
    en: "The model loses its tools, and its token or variables are deleted. Earlier chats stay as they are.",
    zh: "模型将无法再使用它的工具，其令牌或环境变量也会被删除。已有对话不受影响。",
  },
} satisfies TextCatalogue;
