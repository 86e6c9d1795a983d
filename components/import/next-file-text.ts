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
    en: `The type of "${column}" differs: ${from} in the table, ${to} in the file.`,
    zh: `“${column}”的类型不同：现有的表中为${from}，新文件中为${to}。`,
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
  brokenTiles: (count: number) => ({
    en: `${counted(count, "tile")} would stop working:`,
    zh: `有 ${count} 张看板卡片将无法显示：`,
  }),
  nothingBreaks: { en: "No tile on a board would break.", zh: "看板卡片都不受影响。" },
} satisfies TextCatalogue;
