import type { ColumnType } from "@/lib/engines/engine";
import { counted } from "../../counts";
import type { MessageCatalogue } from "../catalogue";
import { at, listOf, note, type SomeRows } from "./wording";

const ASSUMPTIONS = {
  "day-first": {
    en: "nothing settles the order of day and month, so the day was taken first (04/02 is 4 February).",
    zh: "无法确定日和月的顺序，已按“日/月”读取（04/02 为 2 月 4 日）。",
  },
  "month-first": {
    en: "nothing settles the order of day and month, so the month was taken first (04/02 is April 2).",
    zh: "无法确定日和月的顺序，已按“月/日”读取（04/02 为 4 月 2 日）。",
  },
  "conflicting-dates": {
    en: "kept as text, because some dates have the day first and others the month.",
    zh: "有的日期日在前，有的月在前，因此保留为文本。",
  },
  "short-years": {
    en: "years of two digits were read as 1950 to 2049.",
    zh: "两位数的年份已按 1950 至 2049 年读取。",
  },
  "months-as-dates": { en: "a month is stored as its first day.", zh: "月份已按当月第一天保存。" },
  "compact-dates": { en: "eight digits were read as year, month and day.", zh: "八位数字已按年月日读取。" },
  "serial-dates": {
    en: "the numbers were read as a spreadsheet's dates (45000 is 15 March 2023).",
    zh: "数字已按电子表格的日期序列号读取（45000 即 2023 年 3 月 15 日）。",
  },
  "offsets-to-utc": {
    en: "the times have several time zone offsets, and were converted to UTC.",
    zh: "时间带有多种时区偏移，已统一换算为 UTC。",
  },
  "offset-dropped": {
    en: "the times are kept as written, without their time zone offset.",
    zh: "时间按原样保留，未保存时区偏移。",
  },
  "decimal-point": {
    en: "the numbers can be read two ways, and the point was taken as the decimal mark (1,234 is 1234).",
    zh: "数字有两种读法，已把句点当作小数点（1,234 即 1234）。",
  },
  "decimal-comma": {
    en: "the numbers can be read two ways, and the comma was taken as the decimal mark (1.234 is 1234).",
    zh: "数字有两种读法，已把逗号当作小数点（1.234 即 1234）。",
  },
  "footnote-marks": {
    en: "flags and remarks after a value, such as * or words in brackets, were left out. Change the type to text to see them.",
    zh: "已去掉数值后的 * 等标记和括号内的备注。改为文本即可查看。",
  },
  "debits-negative": {
    en: "amounts marked DR are negative, and those marked CR positive.",
    zh: "标有 DR 的金额记为负数，标有 CR 的记为正数。",
  },
  "credits-negative": {
    en: "amounts marked CR are negative, since the others have no mark.",
    zh: "其余金额没有标记，因此标有 CR 的金额记为负数。",
  },
  "hours-minutes": {
    en: "a duration such as 7:30 was read as hours and minutes.",
    zh: "7:30 这样的时长已按“时:分”读取。",
  },
  "mixed-currencies": {
    en: "kept as text, because amounts in different currencies can't be added up.",
    zh: "含有多种货币，不能直接相加，因此保留为文本。",
  },
  "mixed-values": {
    en: "kept as text, because more than a tenth of the cells are not of the type of the rest.",
    zh: "超过十分之一的单元格与其余单元格类型不同，因此保留为文本。",
  },
  "types-differ": {
    en: "now text, because the sheets or files hold different types there.",
    zh: "各工作表或文件中的类型不一致，已改为文本。",
  },
};
export type Assumption = keyof typeof ASSUMPTIONS;

const TYPES: Record<ColumnType, [string, string]> = {
  integer: ["a whole number", "整数"],
  number: ["a number", "数字"],
  text: ["text", "文本"],
  boolean: ["true or false", "布尔值"],
  date: ["a date", "日期"],
  datetime: ["a date and time", "日期时间"],
};
type SomeCells = SomeRows & { examples: string[] };

export const assumptionMessages = {
  "columns-assumed": note(({ assumption, columns }: { assumption: Assumption; columns: string[] }) => ({
    en: `${listOf(columns).en}: ${ASSUMPTIONS[assumption].en}`,
    zh: `${listOf(columns).zh}：${ASSUMPTIONS[assumption].zh}`,
  })),
  "cells-unreadable": note(
    ({ column, type, examples, ...cells }: SomeCells & { column: string; type: ColumnType }) => ({
      en: `"${column}": ${counted(cells.count, "cell")} ${at(cells).en} could not be read as ${TYPES[type][0]} and became blank, such as ${listOf(examples).en}. Change its type to text to keep every cell.`,
      zh: `“${column}”：有 ${cells.count} 个单元格${at(cells).zh}无法读作${TYPES[type][1]}，已留空，例如${listOf(examples).zh}。把该列改为文本即可全部保留。`,
    }),
  ),
  "cells-missing": note(({ columns, examples, ...cells }: SomeCells & { columns: string[] }) => ({
    en: `${listOf(columns).en}: ${counted(cells.count, "cell")} ${at(cells).en} with a mark for no value, such as ${listOf(examples).en}, became blank.`,
    zh: `${listOf(columns).zh}：有 ${cells.count} 个单元格${at(cells).zh}是${listOf(examples).zh}等表示缺失的标记，已按空值处理。`,
  })),
  "encoding-guessed": note(({ encoding }: { encoding: string }) => ({
    en: `The text was read as ${encoding}. If letters look wrong, choose another encoding.`,
    zh: `文本已按 ${encoding} 编码读取。如出现乱码，请改选编码。`,
  })),
  "rows-garbled": note((rows: SomeRows) => ({
    en: `Characters in ${counted(rows.count, "row")} ${at(rows).en} could not be decoded, and show as �. Choose another encoding.`,
    zh: `有 ${rows.count} 行${at(rows).zh}含无法解码的字符，显示为 �。请改选编码。`,
  })),
  "formulas-uncomputed": note((rows: SomeRows) => ({
    en: `Formulas in ${counted(rows.count, "row")} ${at(rows).en} have no stored value, and became blank. Open the workbook in a spreadsheet and save it again.`,
    zh: `有 ${rows.count} 行${at(rows).zh}的公式没有保存计算结果，已留空。请用电子表格软件打开后重新保存。`,
  })),
} satisfies MessageCatalogue;
