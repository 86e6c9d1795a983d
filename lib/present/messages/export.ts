import type { MessageCatalogue } from "./catalogue";

const count = (value: number): string => value.toLocaleString("en");

export const exportMessages = {
  "values-of-no-column": ({ table, column }: { table: string; column: string }) => ({
    en: `The dataset has no column "${column}" in a table "${table}".`,
    zh: `数据集的表“${table}”中没有列“${column}”。`,
  }),
  "xlsx-too-many-rows": ({ rows, most }: { rows: number; most: number }) => ({
    en: `This result has ${count(rows)} rows, and an Excel sheet holds ${count(most)} below its headings. Export it as CSV, or add a filter.`,
    zh: `该结果有 ${count(rows)} 行，而一个 Excel 工作表除表头外最多容纳 ${count(most)} 行。请导出为 CSV，或添加筛选条件。`,
  }),
  "xlsx-text-too-long": ({ column, most }: { column: string; most: number }) => ({
    en: `A value of ${column} is longer than the ${count(most)} characters that an Excel cell holds. Export the result as CSV.`,
    zh: `“${column}”中有值超过 Excel 单元格 ${count(most)} 个字符的上限。请导出为 CSV。`,
  }),
} satisfies MessageCatalogue;
