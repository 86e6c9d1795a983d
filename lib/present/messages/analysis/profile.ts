import { count, counted } from "../../counts";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { inRows, inRowsZh, sentence } from "./sentence";

type Outliers = { column: string; below: number; above: number; low: Message; high: Message; rows?: Message };

/** Profiles and outliers. */
export const profileMessages = {
  "profile-table": sentence<{ rows: Message; columns: number; numbers: number; dates: number }>(
    ({ rows, columns, numbers, dates }) => {
      const kinds = Object.entries({ numeric: numbers, date: dates, "text or yes/no": columns - numbers - dates });
      const held = kinds.filter(([, some]) => some > 0).map(([kind, some]) => `${some} ${kind}`);
      return `The profile covers ${rows} and ${counted(columns, "column")} (${listOf(held, "en")}).`;
    },
    ({ rows, columns, numbers, dates }) => {
      const kinds = Object.entries({ 数值: numbers, 日期: dates, "文本或是/否": columns - numbers - dates });
      const held = kinds.filter(([, some]) => some > 0).map(([kind, some]) => `${kind} ${some} 列`);
      return `${rows}，共 ${count(columns)} 列：${held.join("、")}。`;
    },
  ),
  "profile-blanks": ({ columns, most }: { columns: number; most?: { name: string; blanks: number } }) =>
    most
      ? {
          en: `${counted(columns, "column")} ${columns === 1 ? "has blanks:" : "have blanks, most of all"} ${most.name} (${count(most.blanks)}).`,
          zh: `${count(columns)} 列有空值，最多的是${most.name}（${count(most.blanks)} 个）。`,
        }
      : { en: "No cell is blank.", zh: "没有空值。" },
  "profile-estimated": () => ({
    en: "In a table this large, counts of more than 200 distinct values are estimates.",
    zh: "表较大，超过 200 的不同值个数为估计值。",
  }),
  "profile-no-values": ({ column }: { column: string }) => ({
    en: `None of these rows has a value of ${column}.`,
    zh: `这些记录中没有${column}的值。`,
  }),
  "profile-range": sentence<{
    column: string;
    filled: number;
    blanks: number;
    min?: Message;
    max?: Message;
    rows?: Message;
  }>(
    ({ column, filled, blanks, min, max, rows }) =>
      `${inRows(rows)}${column} runs from ${min} to ${max} (${counted(filled, "value")}, ${blanks > 0 ? count(blanks) : "none"} blank).`,
    ({ column, filled, blanks, min, max, rows }) =>
      `${inRowsZh(rows)}${column}的范围是 ${min} 至 ${max}（${count(filled)} 个值，${count(blanks)} 个为空）。`,
  ),
  "profile-centre": sentence<{ mean: Message; low: Message; median: Message; high: Message }>(
    ({ mean, low, median, high }) =>
      `The median is ${median} and the average ${mean}; the middle half lies between ${low} and ${high}.`,
    ({ mean, low, median, high }) => `中位数为 ${median}，平均值为 ${mean}，中间一半的值在 ${low} 到 ${high} 之间。`,
  ),
  "outliers-found": sentence<Outliers>(
    ({ column, below, above, low, high, rows }) => {
      const sides = [above > 0 && `${count(above)} above ${high}`, below > 0 && `${count(below)} below ${low}`].filter(
        Boolean,
      );
      return sides.length > 0
        ? `${inRows(rows)}${column} has ${counted(below + above, "outlier")}: ${sides.join(" and ")}.`
        : `${inRows(rows)}${column} has no outliers: every value lies between ${low} and ${high}.`;
    },
    ({ column, below, above, low, high, rows }) => {
      const sides = [
        above > 0 && `${count(above)} 个高于 ${high}`,
        below > 0 && `${count(below)} 个低于 ${low}`,
      ].filter(Boolean);
      return sides.length > 0
        ? `${inRowsZh(rows)}${column}有 ${count(below + above)} 个异常值：${sides.join("，")}。`
        : `${inRowsZh(rows)}${column}没有异常值：所有值都在 ${low} 到 ${high} 之间。`;
    },
  ),
  "outliers-farthest": sentence<{ value: Message }>(
    ({ value }) => `The most extreme is ${value}.`,
    ({ value }) => `最极端的是 ${value}。`,
  ),
  "outliers-rule": sentence<{ q1: Message; q3: Message }>(
    ({ q1, q3 }) => `The rule: more than 1.5 interquartile ranges outside the quartiles, ${q1} and ${q3}.`,
    ({ q1, q3 }) => `判定规则：低于下四分位数（${q1}）或高于上四分位数（${q3}）超过 1.5 倍四分位距。`,
  ),
  "outliers-no-spread": () => ({
    en: "At least half of the rows have one and the same value, so the rule marks every other value.",
    zh: "至少一半记录的值完全相同，因此其他所有值都会被判为异常。",
  }),
  "outliers-too-few": ({ column, filled }: { column: string; filled: number }) => ({
    en: `Finding outliers takes at least 4 values of ${column}; these rows have ${filled}.`,
    zh: `识别异常值至少需要 4 个${column}的值，这些记录中只有 ${filled} 个。`,
  }),
} satisfies MessageCatalogue;
