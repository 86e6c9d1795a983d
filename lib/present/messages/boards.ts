import type { MessageCatalogue } from "./catalogue";

type TrendWords = { period: string; value?: string; change: string; earlier: string; sameDays: boolean };

export const boardMessages = {
  "board-full": ({ most }: { most: number }) => ({
    en: `A board holds up to ${most} tiles. Remove one, or start another board.`,
    zh: `一个看板最多容纳 ${most} 个图块。请先移除一个，或新建看板。`,
  }),
  "tile-not-found": () => ({
    en: "There is no such tile on this board. It may have been removed.",
    zh: "该看板上没有这个图块，可能已被移除。",
  }),
  "tile-keeps-period": () => ({
    en: "The board's period doesn't apply: this tile has its own.",
    zh: "看板的时间范围不适用：该图块有自己的时间范围。",
  }),
  "tile-has-no-dates": () => ({
    en: "The board's period doesn't apply: this tile's table has no dates.",
    zh: "看板的时间范围不适用：该图块的表没有日期列。",
  }),
  "tile-lacks-column": ({ column }: { column: string }) => ({
    en: `The filter on ${column} doesn't apply: this tile's data has no such column.`,
    zh: `“${column}”筛选不适用：该图块的数据没有这一列。`,
  }),
  "tile-table-lacks-column": ({ column, table }: { column: string; table: string }) => ({
    en: `The filter on ${column} doesn't narrow ${table}, which has no such column.`,
    zh: `“${column}”筛选不作用于${table}：该表没有这一列。`,
  }),
  "tile-lost-filter": ({ column }: { column?: string }) => ({
    en: `The data no longer has ${column ? `the column ${column}` : "the dates"} that the board is filtered by. Change the board's filter.`,
    zh: `数据中已没有看板筛选所用的${column ? `“${column}”列` : "日期列"}。请修改看板的筛选条件。`,
  }),
  "tile-has-no-rows": ({ column }: { column: string }) => ({
    en: `This tile's data has no rows with the chosen ${column}.`,
    zh: `该图块的数据中没有符合所选“${column}”的行。`,
  }),
  "tile-first-rows": ({ shown, total }: { shown: number; total: number }) => ({
    en: `A shared board shows the first ${shown.toLocaleString("en")} of ${total.toLocaleString("en")} rows.`,
    zh: `共享看板只显示 ${total.toLocaleString("zh")} 行中的前 ${shown.toLocaleString("zh")} 行。`,
  }),
  "trend-change": ({ period, value, change, earlier, sameDays }: TrendWords) => ({
    en: `${period}: ${value ? `${value}, ` : ""}${change} on ${sameDays ? "the same days of " : ""}${earlier}`,
    zh: `${period}${value ? `为 ${value}，` : ""}较${earlier}${sameDays ? "同期" : ""} ${change}`,
  }),
  "trend-points": ({ points }: { points: string }) => ({ en: `${points} points`, zh: `${points} 个百分点` }),
  "tile-withheld": ({ fewest }: { fewest: number }) => ({
    en: `Withheld, since it could reveal figures of fewer than ${fewest} people.`,
    zh: `此项可能泄露不足 ${fewest} 人的数据，因此不予显示。`,
  }),
  "tile-hides-groups": ({ fewest }: { fewest: number }) => ({
    en: `Groups of fewer than ${fewest} people are hidden, and so are figures that would give them away.`,
    zh: `不足 ${fewest} 人的分组已隐藏，能反推出它们的数字也一并隐藏。`,
  }),
  "tile-partly-shown": () => ({
    en: "Readers and exports get this without its small groups.",
    zh: "对读者和导出文件，此图块中人数过少的分组会被隐藏。",
  }),
  "tile-not-shown": () => ({
    en: "Withheld from readers and exports: it could single people out.",
    zh: "此图块可能暴露个人数据，不会向读者显示，也不会导出。",
  }),
  "tile-not-computed": () => ({
    en: "This could not be computed when the report was made.",
    zh: "生成报告时未能算出此项。",
  }),
  "tile-unavailable": () => ({
    en: "This tile can't be shown to you. Ask the board's owner.",
    zh: "无法向你显示该图块，请联系看板的所有者。",
  }),
} satisfies MessageCatalogue;
