import { unique } from "@/lib/base/lists";
import { mentionsTotal, TOTAL_LABEL } from "../layout/words";
import { monthNumber } from "../types/month-names";
import { tidy } from "../types/spelling";

/** `months` is how long it lasts: 0 for a day. `measure` is what is left of the column's name. */
export type Period = { year?: number; month: number; day: number; months: number; measure: string };

const NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"];
const numberOf = (text = ""): number => NUMERALS.indexOf(text) + 1 || Number(text);
const YEAR = /(?<![\d.])(?:FY ?|YR)?((?:19|20)\d\d)(?![\d.])(?: ?年度?)?/gi;

type Found = Partial<Period> & { months: number };
const SPELLINGS: [RegExp, (...parts: string[]) => Found | undefined][] = [
  [
    /(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?/,
    (year, month, day) => ({ year: +year, month: +month, day: +day, months: 0 }),
  ],
  [
    /\b(\d\d?)\/(\d\d?)\/(\d\d|\d{4})\b/,
    (month, day, year) => ({ year: +year.padStart(4, "20"), month: +month, day: +day, months: 0 }),
  ],
  [/(?<!\d)(\d\d?)月(\d\d?)[日号]/, (month, day) => ({ month: +month, day: +day, months: 0 })],
  [
    /(?<!\d)((?:19|20)\d\d)(?:[-/.M]|(?=\d\d\b))(\d\d?)(?![\d月])/,
    (year, month) => ({ year: +year, month: +month, months: 1 }),
  ],
  [/(?<![\d\-~至])(\d\d?|十[一二]?|[一二三四五六七八九])月份?/, (month) => ({ month: numberOf(month), months: 1 })],
  [
    /(?<![a-z])Q([1-4])(?!\d)|第?([1-4一二三四])季度?/i,
    (latin, chinese) => ({ month: numberOf(latin ?? chinese) * 3 - 2, months: 3 }),
  ],
  [/\bH([12])\b|([上下])半年/, (latin, chinese) => ({ month: latin === "2" || chinese === "下" ? 7 : 1, months: 6 })],
];

function namedMonth(name: string): { found: Found; rest: string } | undefined {
  for (const [text, word = "", year] of name.matchAll(/(\p{L}{3,})\.?(?:[-' ](\d\d)\b)?/gu)) {
    const month = monthNumber(word);
    if (month)
      return {
        found: { month, months: 1, year: year ? 2000 + Number(year) : undefined },
        rest: name.replace(text, " "),
      };
  }
  return undefined;
}

function spelledPeriod(name: string): { found: Found; rest: string } | undefined {
  for (const [pattern, read] of SPELLINGS) {
    const [text, ...parts] = pattern.exec(name) ?? [];
    const found = text ? read(...parts) : undefined;
    if (text && found) return { found, rest: name.replace(text, " ") };
  }
  return namedMonth(name);
}

const bare = (text: string): string =>
  text
    .replace(/\[\s*\]|\(\s*\)/g, "")
    .replace(/^[\s_:-]+|[\s_:-]+$/g, "")
    .replace(/\s+/g, " ");

/** The period that a column's name speaks of, such as "3月", "Sales Q1 2024" or "2019". */
export function periodOf(column: string): Period | undefined {
  const name = tidy(column);
  const spelled = spelledPeriod(name);
  const rest = spelled?.rest ?? name;
  const year = spelled?.found.year ?? yearIn(rest);
  if (!spelled && year === undefined) return undefined;
  const period = { month: 1, day: 1, months: 12, ...spelled?.found, year, measure: bare(rest.replace(YEAR, " ")) };
  const date = new Date(Date.UTC(year ?? 2000, period.month - 1, period.day));
  return date.getUTCMonth() === period.month - 1 ? period : undefined;
}

/** A date under a label that says when the report was made, which is often in the year after its figures. */
const MADE_ON =
  /(?:(?:填报|填表|制表|编制|打印|导出|报送|报出|上报|生成|更新|制作)(?:日期|时间|于)?|(?<!\p{L})(?:日期|date(?=:))|\b(?:printed|prepared|generated|created|exported|issued|updated|published|run)(?: on| date)?|report date)\s*:?\s*(?:[\d/.-]{1,6} ?)?(?:[a-z]{3,9}\.? (?:\d\d?,? )?)?(?:19|20)\d\d(?!年?\d+月?[-~至])/giu;

/** The year of a title that names just one, leaving aside the day on which it was made. */
export function yearIn(text: string): number | undefined {
  const yearsIn = (words: string): number[] => unique([...words.matchAll(YEAR)].map(([, year]) => Number(year)));
  const years = yearsIn(
    tidy(text)
      .replace(MADE_ON, " ")
      .replace(/\d{4}[-/.年]\d\d?[-/.月]\d\d?(?![\d月])/g, " "),
  );
  return years.length === 1 ? years[0] : undefined;
}

/** For a column of totals, the measure that it names: "" for a plain 合计. */
export function totalMeasure(column: string): string | undefined {
  const total = new RegExp(`${TOTAL_LABEL}|全年|年度|累计|\\b(annual|year|ytd)\\b`, "gi");
  return mentionsTotal(column) || column.search(total) >= 0
    ? bare(column.replace(total, " ").replace(YEAR, " "))
    : undefined;
}
