import type { TextCatalogue } from "@/components/ui/locale";
import { counted } from "@/lib/present/counts";

export const chatText = {
  newChat: { en: "New chat", zh: "新对话" },
  conversation: { en: "Conversation", zh: "对话内容" },
  askAbout: (name: string) => ({ en: `Ask about ${name}`, zh: `向“${name}”提问` }),
  rows: (count: number, estimate: boolean) => ({
    en: `${estimate ? "about " : ""}${counted(count, "row")}`,
    zh: `${estimate ? "约 " : ""}${count.toLocaleString("zh")} 行`,
  }),
  inSample: (contents: string) => ({ en: `in a sample: ${contents}`, zh: `样本中：${contents}` }),
  columnCount: (count: number) => ({ en: counted(count, "column"), zh: `${count} 列` }),
  tableCount: (count: number) => ({ en: counted(count, "table"), zh: `${count} 张表` }),
  distinct: (count: number) => ({
    en: `about ${counted(count, "value")}`,
    zh: `约 ${count.toLocaleString("zh")} 个值`,
  }),
  starters: { en: "Start with", zh: "试着问问" },
  ownData: { en: "Use your own data", zh: "使用你自己的数据" },
  ownDataHint: {
    en: "Choose or drop a CSV, Excel, Parquet or JSON file.",
    zh: "支持 CSV、Excel、Parquet 和 JSON，可拖入。",
  },
  noData: { en: "No data yet", zh: "还没有数据" },
  cannotOpen: { en: "This can't be opened", zh: "无法打开" },
  importNotes: (count: number) => ({
    en: `${counted(count, "note")} on how this file was read`,
    zh: `关于该文件的读取方式有 ${count} 条说明`,
  }),
  review: { en: "Review the import", zh: "检查导入结果" },
  preview: { en: "Preview the data", zh: "预览数据" },
  columns: { en: "Columns", zh: "数据列" },
  findColumn: { en: "Find a column", zh: "查找列" },
  moreColumns: (count: number) => ({ en: `${count} more; search to find them`, zh: `另有 ${count} 列，可搜索查找` }),
  metrics: { en: "Metrics", zh: "指标" },
  integer: { en: "whole number", zh: "整数" },
  number: { en: "number", zh: "数值" },
  text: { en: "text", zh: "文本" },
  boolean: { en: "true or false", zh: "布尔值" },
  date: { en: "date", zh: "日期" },
  datetime: { en: "date and time", zh: "日期时间" },
  earlier: (count: number) => ({ en: `Show earlier answers (${count})`, zh: `显示更早的回答（${count}）` }),
  noModel: {
    en: "Rule-based answers: no model is set, and nothing is sent anywhere.",
    zh: "基于规则作答：未设置模型，不会向外发送任何内容。",
  },
  connectModel: { en: "Connect a model", zh: "连接模型" },
  seesSchema: (model: string) => ({
    en: `${model} sees your question and the column names, never the rows.`,
    zh: `${model} 只能看到你的问题和列名，看不到数据行。`,
  }),
  seesLabels: (model: string, columns: string[]) => ({
    en: `${model} sees your question, the column names and the labels of ${columns.join(", ")}.`,
    zh: `${model} 能看到你的问题、列名，以及 ${columns.join("、")} 的取值。`,
  }),
  seesResults: (model: string) => ({
    en: `${model} sees your question, the column names and the results.`,
    zh: `${model} 能看到你的问题、列名和查询结果。`,
  }),
} satisfies TextCatalogue;
