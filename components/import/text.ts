import type { TextCatalogue } from "@/components/ui/locale";
import type { ChangeKind } from "@/lib/ingest/recipe";
import { counted } from "@/lib/present/counts";

const MOST_NAMED = 4;
const UNDO: Record<ChangeKind, { en: string; zh: string }> = {
  append: { en: "Undo the append", zh: "撤销追加" },
  replace: { en: "Undo the replacement", zh: "撤销替换" },
  correction: { en: "Undo the correction", zh: "撤销更正" },
  clean: { en: "Undo the last cleaning", zh: "撤销上次清洗" },
  stack: { en: "Separate the sheets again", zh: "撤销合并" },
};

function some(names: string[], separator: string): string {
  return (names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 2), "…", names.at(-1)] : names).join(separator);
}

export const importText = {
  notes: { en: "How the file was read", zh: "文件的读取说明" },
  table: { en: "Table", zh: "数据表" },
  preview: { en: "The first rows", zh: "前几行数据" },
  rows: (count: number) => ({ en: counted(count, "row"), zh: `${count.toLocaleString("zh")} 行` }),
  columns: (count: number) => ({ en: counted(count, "column"), zh: `${count} 列` }),
  distinct: (count: number, exact: boolean) => ({
    en: `${exact ? "" : "about "}${counted(count, "value")}`,
    zh: `${exact ? "" : "约 "}${count.toLocaleString("zh")} 种取值`,
  }),
  blanks: (count: number) => ({ en: counted(count, "blank"), zh: `${count.toLocaleString("zh")} 个空值` }),
  typeOf: (column: string) => ({ en: `Type of ${column}`, zh: `${column} 的类型` }),
  addTable: { en: "Add a table", zh: "添加数据表" },
  addTableHint: {
    en: "Another file, to ask about together with this one.",
    zh: "再导入一个文件，与现有数据一起提问。",
  },
  removeTable: { en: "Remove the table", zh: "移除数据表" },
  removeWarning: (table: string) => ({
    en: `"${table}" and its meanings will be deleted. Tiles that use it will stop working.`,
    zh: `将删除“${table}”及其含义设置，用到它的看板卡片将无法显示。`,
  }),

  rereading: { en: "Reading the original again…", zh: "正在重新读取原始文件…" },
  automatic: { en: "Automatic", zh: "自动识别" },
  found: (choice: string) => ({ en: `${choice} (found)`, zh: `${choice}（自动）` }),
  encoding: { en: "Encoding", zh: "编码" },
  separator: { en: "Separator", zh: "分隔符" },
  comma: { en: "Comma", zh: "逗号" },
  semicolon: { en: "Semicolon", zh: "分号" },
  tab: { en: "Tab", zh: "制表符" },
  bar: { en: "Vertical bar", zh: "竖线" },
  spaces: { en: "Spaces", zh: "空格" },
  headerRow: { en: "Header row", zh: "表头所在行" },
  headerRows: { en: "Header height", zh: "表头行数" },
  noHeader: { en: "No header", zh: "没有表头" },
  row: (row: number) => ({ en: `Row ${row}`, zh: `第 ${row} 行` }),
  dateOrder: { en: "Date order", zh: "日期顺序" },
  dmy: { en: "Day first", zh: "日/月/年" },
  mdy: { en: "Month first", zh: "月/日/年" },
  ymd: { en: "Year first", zh: "年/月/日" },
  decimal: { en: "Numbers", zh: "数字写法" },
  totals: { en: "Bring back the total rows", zh: "恢复合计行" },
  footnotes: { en: "Bring back the footnote rows", zh: "恢复表尾说明行" },
  headings: { en: "Bring back the section headings", zh: "恢复分节标题行" },
  chosen: { en: "Bring back the rows that you set aside", zh: "恢复手动排除的行" },
  repeats: { en: "Bring back the repeated headers", zh: "恢复重复的表头行" },

  headerQuestion: (names: string[], table?: string) => ({
    en: `Are these the names of the columns${table ? ` of "${table}"` : ""}? ${some(names, ", ")}`,
    zh: `这些是${table ? `“${table}”的` : ""}列名吗？${some(names, "、")}`,
  }),
  theyAreNames: { en: "Yes, they are names", zh: "是列名" },
  theyAreData: { en: "No, they are data", zh: "不是，这是一行数据" },

  stackOffer: (sheets: string[]) => ({
    en: `${sheets.length} sheets share a layout (${some(sheets, ", ")}). Stacked, they can be compared in one question.`,
    zh: `有 ${sheets.length} 个工作表结构相同（${some(sheets, "、")}），合并后即可一起比较。`,
  }),
  unpivotOffer: (columns: string[]) => ({
    en: `Periods run across the columns (${some(columns, ", ")}). As a date column, they allow trends and comparisons.`,
    zh: `各期间横排在列中（${some(columns, "、")}），转为日期列后即可查看趋势、同比和环比。`,
  }),
  stack: { en: "Stack the sheets", zh: "合并工作表" },
  stackOnly: { en: "Only stack", zh: "仅合并" },
  unpivot: { en: "Turn periods into dates", zh: "转为日期列" },
  stackAndUnpivot: { en: "Stack, and turn periods into dates", zh: "合并工作表，并转为日期列" },
  unstack: UNDO.stack,
  undoUnpivot: { en: "Put the periods back in columns", zh: "恢复横排的期间" },
  sheetColumn: { en: "Column for the sheets' names", zh: "工作表名所在列的列名" },
  sheetColumnExample: { en: "Such as Branch", zh: "例如：分公司" },
  inUnit: (column: string) => ({ en: `Multiply ${column}`, zh: `换算${column}` }),
  whichYear: { en: "Which year?", zh: "哪一年？" },
  whichUnit: { en: "Unit", zh: "单位" },
  asWritten: { en: "As written", zh: "按原值" },

  undoChange: (change: ChangeKind) => UNDO[change],
  correctedFile: { en: "File to correct", zh: "要更正的文件" },
  everyFile: { en: "Every file", zh: "全部文件" },
  nextFile: { en: "Replace or append", zh: "替换或追加" },
} satisfies TextCatalogue;
