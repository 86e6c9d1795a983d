import type { TextCatalogue } from "@/components/ui/locale";

export const rowsText = {
  chooseRows: { en: "Choose rows", zh: "选择数据行" },
  chooseRowsHint: {
    en: "These are the file's own rows. Untick one to set it aside, or tick one to bring it back.",
    zh: "以下是文件中的原始行。取消勾选即可排除，勾选即可恢复。",
  },
  source: { en: "File and sheet", zh: "文件和工作表" },
  findRow: { en: "Find in the rows", zh: "在各行中查找" },
  onlyAside: { en: "Only rows that are set aside", zh: "只看已排除的行" },
  rowNumber: { en: "Row", zh: "行号" },
  readAs: { en: "Read as", zh: "识别为" },
  includeRow: (row: number) => ({ en: `Include row ${row}`, zh: `包含第 ${row} 行` }),
  noRows: { en: "No such rows.", zh: "没有符合条件的行。" },
  earlier: { en: "Earlier rows", zh: "上一页" },
  later: { en: "Later rows", zh: "下一页" },
  apply: { en: "Apply", zh: "应用" },
  addSheet: (sheet: string) => ({ en: `Add the hidden sheet "${sheet}"`, zh: `添加隐藏的工作表“${sheet}”` }),

  data: { en: "Data", zh: "数据" },
  fixed: { en: "Title or header", zh: "标题或表头" },
  extras: { en: "Units or remarks", zh: "单位或说明" },
  totals: { en: "Total", zh: "合计" },
  footnotes: { en: "Footnote", zh: "表尾说明" },
  headings: { en: "Section heading", zh: "分节标题" },
  repeats: { en: "Repeated header", zh: "重复的表头" },
  chosen: { en: "Set aside by you", zh: "手动排除" },
} satisfies TextCatalogue;
