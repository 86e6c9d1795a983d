import type { InputProblem } from "@/lib/base/input-problems";
import type { MessageCatalogue } from "./catalogue";
import { engineProblem } from "./engine-problems";

const THINGS = {
  dataset: "数据集",
  chat: "对话",
  result: "结果",
  board: "看板",
  account: "账户",
  token: "令牌",
  invitation: "邀请",
};
export type Thing = keyof typeof THINGS;

export const commonMessages = {
  verbatim: ({ text }: { text: string }) => ({ en: text, zh: text }),
  internal: () => ({
    en: "Something went wrong in Askframe. The server's log has the details.",
    zh: "Askframe 内部出错，详情见服务器日志。",
  }),
  stopped: () => ({ en: "Stopped.", zh: "已停止。" }),
  "disk-full": () => ({
    en: "The server's disk is full. Free some space and try again; what was stored before is safe.",
    zh: "服务器磁盘已满。请清理空间后重试；已保存的数据不受影响。",
  }),
  "bad-arguments": ({ problems }: { problems: InputProblem[] }) => {
    const en = problems.map(({ field, message }) => (field ? `${field}: ${message}` : message));
    const zh = problems.map(({ field, message, zh = message }) => (field ? `${field}：${zh}` : zh));
    return { en: `Invalid input. ${en.join("; ")}.`, zh: `输入有误。${zh.join("；")}。` };
  },
  "bad-address": () => ({ en: "The address is not a valid URL.", zh: "地址不是有效的 URL。" }),
  "foreign-host": () => ({
    en: "This Host is not allowed. Behind a proxy, set ASKFRAME_PUBLIC_URL to the address that people use.",
    zh: "不允许使用该 Host。如在代理之后运行，请将 ASKFRAME_PUBLIC_URL 设为用户访问的地址。",
  }),
  "foreign-origin": () => ({
    en: "Requests from another site's Origin are not allowed.",
    zh: "不允许来自其他站点（Origin）的请求。",
  }),
  "no-such-route": () => ({ en: "The API has no such route.", zh: "没有这个 API 路径。" }),
  "wrong-method": ({ method }: { method: string }) => ({
    en: `This route does not take ${method}. An OPTIONS request lists the methods that it does.`,
    zh: `该路径不支持 ${method} 方法。可通过 OPTIONS 请求查看它支持的方法。`,
  }),
  "bad-json": () => ({ en: "The request's body is not valid JSON.", zh: "请求内容不是有效的 JSON。" }),
  "body-too-large": ({ megabytes }: { megabytes: number }) => ({
    en: `The request's body is over the limit of ${megabytes} MB.`,
    zh: `请求内容超过 ${megabytes} MB 的上限。`,
  }),
  "not-found": ({ thing }: { thing: Thing }) => ({
    en: `There is no such ${thing}. It may have been deleted.`,
    zh: `找不到该${THINGS[thing]}，可能已被删除。`,
  }),
  "read-only": ({ thing }: { thing: Thing }) => ({
    en: `This ${thing} is shared with you for reading. Only its owner can change it.`,
    zh: `该${THINGS[thing]}以只读方式共享给你，只有所有者可以修改。`,
  }),
  "unknown-tool": ({ name, known }: { name: string; known: string[] }) => ({
    en: `There is no tool "${name}". The tools are: ${known.join(", ")}.`,
    zh: `没有名为“${name}”的工具。可用工具：${known.join("、")}。`,
  }),
  overloaded: () => ({
    en: "The server has too many queries waiting. Try again in a moment.",
    zh: "服务器等待中的查询过多，请稍后重试。",
  }),
  "query-timeout": ({ seconds }: { seconds: number }) => ({
    en: `The query was stopped at its time limit of ${seconds} seconds.`,
    zh: `查询超过 ${seconds} 秒的时间上限，已停止。`,
  }),
  "query-memory": () => ({
    en: "The query needs more memory than it is allowed. Narrow it with a filter or fewer groups.",
    zh: "查询所需内存超过上限。请添加筛选条件或减少分组。",
  }),
  "query-failed": ({ reason, near }: { reason: string; near?: string }) => {
    const { en, zh } = engineProblem(reason);
    return {
      en: `The query failed${near ? ` at "${near}"` : ""}: ${en}`,
      zh: `查询${near ? `在“${near}”处` : ""}失败：${zh}`,
    };
  },
  "dataset-damaged": () => ({
    en: "This dataset's file is damaged or missing. Restore it from a backup or upload it again; other datasets are not affected.",
    zh: "该数据集的文件已损坏或丢失。请从备份恢复或重新上传；其他数据集不受影响。",
  }),
  "dataset-changed": () => ({
    en: "The dataset was changed while this was running. Nothing was lost; try again.",
    zh: "操作期间数据集已被修改。数据没有丢失，请重试。",
  }),
} satisfies MessageCatalogue;
