import type { TextCatalogue } from "@/components/ui/locale";
import { counted } from "@/lib/present/counts";

export const nextFileText = {
  nextFileTitle: (file: string, table: string) => ({
    en: `Update ${table} from ${file}`,
    zh: `用 ${file} 更新 ${table}`,
  }),
  notes: { en: "How the new file was read", zh: "新文件的读取说明" },
  replace: { en: "Replace", zh: "替换" },
  append: { en: "Append", zh: "追加" },
  sameColumns: { en: "The file has the same columns as the table.", zh: "新文件的列与现有的表一致。" },
  missingColumns: {
    en: "The file lacks these columns. If one was renamed, pick its new name: the table keeps the old one, so questions and boards carry on.",
    zh: "新文件缺少以下各列。如果只是改了名，请选择对应的新列：表中沿用原列名，已有的问题和看板不受影响。",
  },
  sourceOf: (column: string) => ({ en: `New name of ${column}`, zh: `${column} 的新列名` }),
  notInFile: { en: "Not in the file", zh: "文件中没有" },
  newColumns: (names: string[]) => ({ en: `New columns: ${names.join(", ")}`, zh: `新增的列：${names.join("、")}` }),
  retyped: (column: string, from: string, to: string) => ({
    en: `The type of "${column}" would change from ${from} to ${to}.`,
    zh: `“${column}”的类型将由${from}变为${to}。`,
  }),
  now: { en: "Now", zh: "当前" },
  rowsHeading: { en: "Rows", zh: "行数" },
  sumOf: (column: string) => ({ en: `Total ${column}`, zh: `${column}合计` }),
  replaceRows: { en: "Replace every row", zh: "替换全部数据" },
  appendRows: { en: "Append every row", zh: "全部追加" },
  replaceOverlap: (count: number) => ({
    en: `Append, replacing the overlap (${counted(count, "row")})`,
    zh: `追加并替换重叠部分（${count.toLocaleString("zh")} 行）`,
  }),
  overlapBy: { en: "Rows overlap when they", zh: "判断重叠的依据" },
  sameDates: (column: string) => ({ en: `fall in the file's range of ${column}`, zh: `${column} 落在新文件的范围内` }),
  sameKey: (column: string) => ({ en: `have the same ${column}`, zh: `${column} 相同` }),
  sameRows: { en: "are the same in every column", zh: "所有列都相同" },
  overlapWarning: (count: number) => ({
    en: `The file overlaps ${counted(count, "row")} of the table, which may then count twice.`,
    zh: `新文件与表中的 ${count.toLocaleString("zh")} 行重叠，全部追加可能造成重复计算。`,
  }),
  lackingWarning: (count: number) => ({
    en: `This deletes ${counted(count, "row")} that the new file does not have.`,
    zh: `这样会删除 ${count.toLocaleString("zh")} 行新文件中没有的数据。`,
  }),
  wouldBreak: { en: "These would stop working:", zh: "以下内容将失效：" },
  tiles: (names: string[]) => ({
    en: `${counted(names.length, "tile")}: ${names.join(" · ")}`,
    zh: `${names.length} 张看板卡片：${names.join(" · ")}`,
  }),
  defaultFilter: (name: string) => ({
    en: `The default filter of ${name}, and with it the table's questions`,
    zh: `${name} 的默认筛选，对该表的提问也会因此失败`,
  }),
  metric: (name: string) => ({ en: `The metric "${name}"`, zh: `指标“${name}”` }),
  relation: (name: string) => ({ en: `The link ${name}`, zh: `表间关联 ${name}` }),
  role: (name: string) => ({ en: `The employee tools' use of "${name}"`, zh: `员工分析所用的“${name}”列` }),
  verified: (name: string) => ({ en: `The verified question "${name}"`, zh: `已确认的问题“${name}”` }),
  savedColumn: (name: string) => ({ en: `The saved column "${name}"`, zh: `计算列“${name}”` }),
  savedTable: (name: string) => ({ en: `The saved table "${name}"`, zh: `已保存的表“${name}”` }),
  boardFilter: (name: string) => ({ en: `The filter of the board "${name}"`, zh: `看板“${name}”的筛选` }),
  nothingBreaks: {
    en: "No tile, filter, metric or link would break.",
    zh: "看板卡片、筛选、指标和表间关联都不受影响。",
  },
} satisfies TextCatalogue;
