import type { MessageCatalogue } from "../catalogue";

export const actionMessages = {
  "chat-of-another-dataset": () => ({
    en: "This chat is about another dataset. Start a new chat for this one.",
    zh: "该对话属于另一个数据集。请为当前数据集新建对话。",
  }),
  "no-such-chat-event": () => ({
    en: "That part of the chat is no longer there. Reload the page.",
    zh: "对话中的这一部分已不存在，请刷新页面。",
  }),
  "nothing-to-retry": () => ({ en: "This chat has no question to ask again.", zh: "该对话中没有可以重试的问题。" }),
  "nothing-to-mend": () => ({
    en: "Only a failed call of the model's can be sent back to it.",
    zh: "只有模型发起且失败的调用才能退回给模型修正。",
  }),
  "no-such-option": ({ count }: { count: number }) => ({
    en: `option must be from 0 to ${count - 1}.`,
    zh: `option 必须在 0 到 ${count - 1} 之间。`,
  }),
  "already-picked": () => ({ en: "An option has already been picked.", zh: "已经选择过了。" }),
  "define-no-such-column": ({ table, column }: { table: string; column: string }) => ({
    en: `There is no column "${column}" in the table "${table}".`,
    zh: `表“${table}”中没有“${column}”列。`,
  }),
  "needs-model": () => ({
    en: "This needs a language model, and none is connected. The built-in planner answers only with tools.",
    zh: "此操作需要语言模型，但尚未连接。内置规划器只能通过工具作答。",
  }),
  "turn-interrupted": () => ({
    en: "The server stopped before this answer was finished. Ask again.",
    zh: "回答尚未完成，服务器就已停止。请重试。",
  }),
  "report-offered": ({ href }: { href: string }) => ({
    en: `This chat can be downloaded as a report at ${href}`,
    zh: `可在 ${href} 将本对话下载为报告`,
  }),
} satisfies MessageCatalogue;
