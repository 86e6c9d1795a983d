import type { TextCatalogue } from "@/components/ui/locale";

export const modelText = {
  title: { en: "Model", zh: "模型" },
  hint: {
    en: "A model turns questions into tool calls. It sees names and types, never a cell, unless a dataset's owner shares more.",
    zh: "模型负责把问题转成工具调用。除非数据集所有者另行共享，它只能看到名称和类型，看不到任何单元格。",
  },
  inUse: (name: string) => ({ en: `In use: ${name}`, zh: `当前使用：${name}` }),
  adminOnly: { en: "Only an administrator can change the model.", zh: "只有管理员可以更换模型。" },
  fromEnvironment: {
    en: "Set by the server's environment. A choice saved here replaces it, until those variables change.",
    zh: "当前设置来自服务器的环境变量。在此保存后将以新设置为准，直到这些变量再次改变。",
  },
  provider: { en: "Provider", zh: "服务商" },
  builtin: { en: "Built-in planner (no model)", zh: "内置解析器（不使用模型）" },
  builtinHint: {
    en: "It answers common questions in English and Chinese at once, and nothing leaves this server.",
    zh: "可即时回答常见的中英文问题，任何内容都不会离开本服务器。",
  },
  hosted: { en: "Hosted", zh: "云端服务" },
  local: { en: "On your own machines", zh: "本地部署" },
  any: { en: "Other", zh: "其他" },
  baseUrl: { en: "Base URL", zh: "接口地址" },
  model: { en: "Model name", zh: "模型名称" },
  deployment: { en: "The name that you gave the deployment.", zh: "请填写你为该部署起的名称。" },
  list: { en: "List models", zh: "获取模型列表" },
  listed: (count: number) => ({ en: `Models on this server (${count})`, zh: `该服务器上的模型（${count} 个）` }),
  pick: { en: "Pick one", zh: "请选择" },
  notListed: (name: string) => ({
    en: `The server does not list ${name}. It may be an alias, or have been retired.`,
    zh: `服务器的列表中没有 ${name}，它可能是别名，也可能已下线。`,
  }),
  noModels: { en: "The server lists no models.", zh: "该服务器上没有可用的模型。" },
  savedKeys: { en: "Saved keys", zh: "已保存的密钥" },
  savedKeysHint: {
    en: "Each is kept for its address until you remove it, whichever provider is in use.",
    zh: "无论当前使用哪个服务商，各地址的密钥都会保留，直到你将其移除。",
  },
  removeKey: (address: string) => ({ en: `Remove the key for ${address}`, zh: `移除 ${address} 的密钥` }),
  removeKeyWarning: {
    en: "To use this address again, you must enter its key again.",
    zh: "再次使用该地址时，需要重新输入密钥。",
  },
  key: { en: "API key", zh: "API 密钥" },
  keyKept: { en: "Leave empty to keep the saved key", zh: "留空则沿用已保存的密钥" },
  keyOptional: { en: "Only if the server asks for one", zh: "服务端要求时才需填写" },
  keyHint: {
    en: "The key stays on the server and goes only to this address. For another address, enter it again.",
    zh: "密钥只保存在服务器上，且只会发往此地址；更换地址后需要重新输入。",
  },
  test: { en: "Test connection", zh: "测试连接" },
  passed: (seconds: string) => ({
    en: `It works: the model made a tool call, took its result and answered a follow-up in ${seconds} s.`,
    zh: `连接正常：模型在 ${seconds} 秒内完成了工具调用、读取结果和一次追问。`,
  }),
  saved: { en: "Saved. It applies from the next question.", zh: "已保存，从下一个问题开始生效。" },
} satisfies TextCatalogue;
