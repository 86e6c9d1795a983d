import type { TextCatalogue } from "@/components/ui/locale";

export const auditText = {
  title: { en: "Audit log", zh: "审计日志" },
  hint: {
    en: "Every question, call, approval and export. Administrators see everyone's; others see their own.",
    zh: "记录每一次提问、调用、批准和导出。管理员可查看所有人的记录，其他人只能查看自己的。",
  },
  search: { en: "Search the log", zh: "搜索日志" },
  kind: { en: "Kind", zh: "类型" },
  allKinds: { en: "All kinds", zh: "全部类型" },
  exportCsv: { en: "Export CSV", zh: "导出 CSV" },
  newer: { en: "Newer", zh: "较新" },
  older: { en: "Older", zh: "较早" },
  empty: { en: "Nothing has been asked yet", zh: "还没有任何记录" },
  noMatch: { en: "No entry matches", zh: "没有匹配的记录" },
  textDeleted: { en: "Deleted with its chat or dataset", zh: "内容已随对话或数据集删除" },
  milliseconds: (count: number) => ({
    en: `${count.toLocaleString("en")} ms`,
    zh: `${count.toLocaleString("zh")} 毫秒`,
  }),
  tokens: (input: number, output: number) => ({
    en: `${input.toLocaleString("en")} tokens in, ${output.toLocaleString("en")} out`,
    zh: `输入 ${input.toLocaleString("zh")} token，输出 ${output.toLocaleString("zh")} token`,
  }),
} satisfies TextCatalogue;

export const kindText = {
  question: { en: "Question", zh: "提问" },
  request: { en: "Model request", zh: "模型请求" },
  call: { en: "Call", zh: "调用" },
  pick: { en: "Pick", zh: "选择" },
  approval: { en: "Approval", zh: "审批" },
  outside: { en: "Outside call", zh: "外部调用" },
  export: { en: "Export", zh: "导出" },
} satisfies TextCatalogue;

export const authorText = {
  user: { en: "by the user", zh: "用户发起" },
  model: { en: "by the model", zh: "模型发起" },
  planner: { en: "by the planner", zh: "规划器发起" },
  verified: { en: "verified answer", zh: "已验证的回答" },
} satisfies TextCatalogue;

/** Any other outcome is the code of an error. */
export const outcomeText = {
  ok: { en: "OK", zh: "成功" },
  asked: { en: "Asked", zh: "已提问" },
  retried: { en: "Asked again", zh: "已重试" },
  "sent-back": { en: "Sent back to mend", zh: "已退回修正" },
  waiting: { en: "Approval asked", zh: "已请求批准" },
  approved: { en: "Approved", zh: "已批准" },
  denied: { en: "Denied", zh: "已拒绝" },
  expired: { en: "Expired", zh: "已过期" },
  stopped: { en: "Stopped", zh: "已停止" },
} satisfies TextCatalogue;
