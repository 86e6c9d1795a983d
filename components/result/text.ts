import type { TextCatalogue } from "@/components/ui/locale";

const count = (value: number): string => value.toLocaleString("en");

export const resultText = {
  result: { en: "Result", zh: "结果" },
  stale: { en: "The data has changed since this was computed.", zh: "计算此结果之后，数据已有更新。" },
  recompute: { en: "Recompute", zh: "重新计算" },
  rowCount: (rows: number) => ({ en: rows === 1 ? "1 row" : `${count(rows)} rows`, zh: `共 ${count(rows)} 行` }),
  rowRange: (first: number, last: number, rows: number) => ({
    en: `${count(first)}–${count(last)} of ${count(rows)}`,
    zh: `${count(first)}–${count(last)}，共 ${count(rows)} 行`,
  }),
  firstPage: { en: "First page", zh: "第一页" },
  previousPage: { en: "Previous page", zh: "上一页" },
  nextPage: { en: "Next page", zh: "下一页" },
  lastPage: { en: "Last page", zh: "最后一页" },
  pageSize: { en: "Rows per page", zh: "每页行数" },
  perPage: (rows: number) => ({ en: `${rows} a page`, zh: `每页 ${rows} 行` }),
  total: { en: "Total", zh: "合计" },
  subtotalWord: { en: "Subtotal", zh: "小计" },
  subtotal: (group: string) => ({ en: `${group} total`, zh: `${group}小计` }),
  inUnit: (heading: string, unit: string) => ({ en: `${heading} (${unit})`, zh: `${heading}（${unit}）` }),
  unit: (unit: string) => ({ en: `Unit: ${unit}`, zh: `单位：${unit}` }),
  chartTitle: (measures: string[], keys: string[]) => ({
    en: [measures.join(", "), keys.join(" and ")].filter(Boolean).join(" by "),
    zh:
      measures.length > 0 && keys.length > 0
        ? `${measures.join("、")}（按${keys.join("、")}）`
        : [...measures, ...keys].join("、"),
  }),
  copySql: { en: "Copy SQL", zh: "复制 SQL" },
  copied: { en: "Copied", zh: "已复制" },
  runSql: { en: "Run SQL", zh: "运行 SQL" },
  reset: { en: "Reset", zh: "还原" },
  dropSqlEdit: { en: "Back to before the SQL edit", zh: "恢复到修改 SQL 之前" },
  sqlHint: { en: "Ctrl+Enter runs it. It can only read.", zh: "按 Ctrl+Enter 运行，只能读取数据。" },
  export: { en: "Export", zh: "导出" },
  csv: { en: "CSV, every row", zh: "CSV（全部行）" },
  xlsx: { en: "Excel, every row", zh: "Excel（全部行）" },
  brokeOff: {
    en: "The download broke off, so nothing was saved. Try again.",
    zh: "下载中断，未保存任何文件。请重试。",
  },
  xlsxBrokeOff: {
    en: "The download broke off, so nothing was saved. A value longer than the 32,767 characters of an Excel cell does that; CSV has no such limit.",
    zh: "下载中断，未保存任何文件。值超过 Excel 单元格 32,767 个字符的上限时会出现这种情况；CSV 没有此限制。",
  },
  png: { en: "Chart as PNG", zh: "图表（PNG）" },
  svg: { en: "Chart as SVG", zh: "图表（SVG）" },
  copyTable: { en: "Copy table", zh: "复制表格" },
  copyFirst: (rows: number) => ({ en: `Copy the first ${count(rows)} rows`, zh: `复制前 ${count(rows)} 行` }),
  noClipboard: {
    en: "The browser did not allow copying. It needs HTTPS or localhost, and permission.",
    zh: "浏览器不允许复制。需要使用 HTTPS 或 localhost，并授予剪贴板权限。",
  },
  drill: { en: "Drill down", zh: "下钻" },
  lookCloser: { en: "Look closer", zh: "深入查看" },
  showRows: { en: "Show the rows", zh: "查看明细行" },
  rowsOf: (table: string) => ({ en: `Rows of ${table}`, zh: `查看明细：${table}` }),
  findingRows: { en: "Finding its rows…", zh: "正在查找明细…" },
  noDrills: { en: "No set of rows gives this figure.", zh: "此数值没有对应的明细行。" },
  breakDown: { en: "Break down by", zh: "按其他列细分" },
  keepOnly: { en: "Keep only this", zh: "仅保留此项" },
  exclude: { en: "Exclude this", zh: "排除此项" },
  drillsNewData: {
    en: "The data has changed, so what opens may not match this figure.",
    zh: "数据已有更新，下钻结果可能与此数值不一致。",
  },
  stillEditing: {
    en: "The last change is still being computed. Try again once it shows.",
    zh: "上一项修改仍在计算，请在结果更新后重试。",
  },
  undo: { en: "Undo", zh: "撤销" },
  redo: { en: "Redo", zh: "重做" },
} satisfies TextCatalogue;
