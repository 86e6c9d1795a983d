import type { TextCatalogue } from "@/components/ui/locale";

export const savedText = {
  columns: { en: "Saved columns", zh: "计算列" },
  columnsHint: {
    en: "A formula that works as a column of the table, in next month's file too.",
    zh: "用公式定义的列，可像表中原有的列一样使用，换了新文件也照样生效。",
  },
  addColumn: { en: "Add a column", zh: "添加计算列" },
  editColumn: (name: string) => ({ en: `Edit the formula of ${name}`, zh: `编辑 ${name} 的公式` }),
  formulaHint: {
    en: "For each row, such as Sales - Cost, or case when Age < 30 then 'Young' else 'Older' end.",
    zh: "逐行计算，例如 销售额 - 成本，或 case when 年龄 < 30 then '青年' else '其他' end。",
  },
  tables: { en: "Saved tables", zh: "已保存的表" },
  tablesHint: {
    en: "Choose “Save as table” under any result to ask further questions of it. It follows the data.",
    zh: "在任一结果下方选择“另存为表”，即可对它继续提问。它会随数据更新。",
  },
  renameIt: (name: string) => ({ en: `Rename ${name}`, zh: `重命名 ${name}` }),
  deleteIt: (name: string) => ({ en: `Delete ${name}?`, zh: `删除 ${name}？` }),
  unusable: (problem: string) => ({ en: `Can't be computed now. ${problem}`, zh: `目前无法计算。${problem}` }),
} satisfies TextCatalogue;
