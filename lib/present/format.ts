import type { Cell } from "@/lib/engines/engine";
import type { Grain } from "@/lib/plan/plan";
import type { ResultColumn } from "@/lib/results/result";
import { isNumeric, isTemporal, namesIdentifier, namesMoney, namesYear } from "./column-kind";
import type { Locale } from "./locale";

export type CellStyle = Pick<
  ResultColumn,
  "type" | "format" | "grain" | "fiscalStart" | "binWidth" | "tails" | "fn" | "source" | "pValue" | "words"
> & {
  name?: string;
};

/** Only what formatting needs, for a style that is stored in a message. */
export function styleOf({
  name,
  type,
  format,
  grain,
  fiscalStart,
  binWidth,
  tails,
  fn,
  source,
  words,
}: CellStyle): CellStyle {
  return { name, type, format, grain, fiscalStart, binWidth, tails, fn, source, words };
}

const WORDS = {
  en: { blank: "(blank)", true: "Yes", false: "No" },
  zh: { blank: "（空）", true: "是", false: "否" },
};
const WEEKDAYS = {
  en: "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" "),
  zh: [..."一二三四五六日"],
};
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

// Making a formatter costs about fifty times as much as using one, and a page formats thousands of cells.
const formatters = new Map<string, Intl.NumberFormat>();

function digits(value: number | bigint, locale: Locale, options: Intl.NumberFormatOptions): string {
  const key = locale + JSON.stringify(options);
  const formatter = formatters.get(key) ?? new Intl.NumberFormat(locale, { signDisplay: "negative", ...options });
  formatters.set(key, formatter);
  return formatter.format(value);
}

/** Enough digits that no small value reads as zero and no huge one runs off the line. */
function precision(size: number, decimals: number): Intl.NumberFormatOptions {
  if (size >= 1e21 || (size > 0 && size < 1e-6)) return { notation: "scientific", maximumSignificantDigits: 3 };
  if (size > 0 && size < 1) return { maximumSignificantDigits: decimals + 1 };
  return { maximumFractionDigits: decimals };
}

/** Years and identifiers, whose digits are not grouped. */
function isLabel({ type, fn, source, name, format }: CellStyle, value: number): boolean {
  const named = source ?? name ?? "";
  if (format || (fn && !["min", "max", "median", "avg", "percentile"].includes(fn))) return false;
  return (namesYear(named) && value < 10_000) || (type === "integer" && namesIdentifier(named));
}

/** Whether to write both decimals: 12.5 is no price, and 1,234.5 beside 2,345.67 reads as a slip. */
function hasCents(size: number, { type, format, source, name, binWidth }: CellStyle): boolean {
  if (type !== "number" || size >= 1e21) return false;
  if (format?.style === "currency") return size >= 0.01 || size === 0;
  return size % 1 > 0 && (size >= 1000 || (size >= 1 && !binWidth && namesMoney(source ?? name ?? "")));
}

/** Seconds as h:mm:ss, with hours past 24. Under a minute, fractions of a second show too. */
export function formatDuration(seconds: number, decimals = Math.abs(seconds) < 60 ? 2 : 0): string {
  const size = Number(Math.abs(seconds).toFixed(decimals));
  const padded = (part: number): string => (part < 10 ? "0" : "") + Number(part.toFixed(decimals));
  const clock = [Math.floor(size / 3600), padded(Math.floor(size / 60) % 60), padded(size % 60)].join(":");
  return seconds < 0 && size > 0 ? `-${clock}` : clock;
}

function withSymbol(value: number, text: string, { format }: CellStyle): string {
  const [sign, symbol] = [value < 0 ? "-" : "", format?.style === "currency" ? format.symbol : ""];
  return /\p{Script=Han}/u.test(symbol) ? sign + text + symbol : sign + symbol + text;
}

function formatNumber(value: number, style: CellStyle, locale: Locale, compact: boolean): string {
  const size = Math.abs(value);
  if (style.pValue) return size < 0.001 ? "< 0.001" : value.toFixed(3);
  if (style.format?.style === "duration") return formatDuration(value);
  if (style.format?.style === "hundredths") return `${digits(value, locale, precision(size, 2))}%`;
  if (style.format?.style === "percent") {
    // 99.98% is not all.
    const decimals = size < 1 && size >= 0.9995 ? 3 : 1;
    return digits(value, locale, { style: "percent", ...precision(size * 100, decimals) });
  }
  if (isLabel(style, value)) return digits(value, locale, { useGrouping: false, maximumFractionDigits: 1 });
  const cents = !compact && hasCents(size, style);
  const exact = cents ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : precision(size, 2);
  const shortened = compact && size >= 10_000 && size < 1e15;
  const text = digits(size, locale, shortened ? { notation: "compact", maximumSignificantDigits: 4 } : exact);
  return withSymbol(value, text, style);
}

/** Whether the bin that starts at `low` takes in all values beyond it. */
export function isOpenBin(low: number, { tails = {} }: CellStyle): boolean {
  return low < (tails.under ?? low) || low >= (tails.from ?? Number.POSITIVE_INFINITY);
}

function formatBin(low: number, width: number, style: CellStyle, locale: Locale, compact: boolean): string {
  const high = style.type === "integer" ? low + width - 1 : low + width;
  const edge = (value: number): string =>
    width < 0.01 && !style.format
      ? digits(value, locale, { maximumSignificantDigits: 12 })
      : formatNumber(value, style, locale, compact);
  const { under = Number.NEGATIVE_INFINITY, from = Number.POSITIVE_INFINITY } = style.tails ?? {};
  if (low < under) return `< ${edge(under)}`;
  if (low >= from) return `≥ ${edge(from)}`;
  return high === low ? edge(low) : `${edge(low)}${low < 0 ? " – " : "–"}${edge(high)}`;
}

function formatPart(part: number, grain: Grain, locale: Locale): string {
  if (grain === "hour_of_day") return `${String(part).padStart(2, "0")}:00`;
  if (grain === "weekday") return (locale === "zh" ? "周" : "") + WEEKDAYS[locale][part - 1];
  if (grain === "month_of_year") return locale === "zh" ? `${part}月` : String(MONTHS[part - 1]);
  return String(part);
}

/** Both years are named, since some call a fiscal year by the first and some by the second. */
function formatFiscal(year: number, month: number, { grain, fiscalStart = 1 }: CellStyle, locale: Locale): string {
  const first = month < fiscalStart ? year - 1 : year;
  const name = `${first}/${String(first + 1).slice(2)}`;
  const quarter = Math.floor(((month - fiscalStart + 12) % 12) / 3) + 1;
  if (locale === "zh") return `${name}财年${grain === "quarter" ? `第${quarter}季度` : ""}`;
  return `${grain === "quarter" ? `Q${quarter} ` : ""}FY${name}`;
}

function formatTime(time: string, style: CellStyle, locale: Locale, compact: boolean): string {
  const [year, month, day] = [time.slice(0, 4), Number(time.slice(5, 7)), time.slice(0, 10)];
  const { grain, fiscalStart = 1 } = style;
  if (fiscalStart > 1 && (grain === "year" || grain === "quarter"))
    return formatFiscal(Number(year), month, style, locale);
  const quarter = Math.ceil(month / 3);
  const zh = locale === "zh";
  if (grain === "year") return zh ? `${year}年` : year;
  if (grain === "quarter") return zh ? `${year}年第${quarter}季度` : `Q${quarter} ${year}`;
  if (grain === "month") return zh ? `${year}年${month}月` : `${MONTHS[month - 1]} ${year}`;
  if (grain === "week" && !compact) return zh ? `${day}当周` : `week of ${day}`;
  if (grain === "week" || grain === "day") return day;
  return time.replace("T", " ").replace(/(:\d\d):00$/, "$1");
}

function format(cell: Cell, style: CellStyle, locale: Locale, compact: boolean): string {
  if (cell === null) return WORDS[locale].blank;
  if (typeof cell === "boolean") return WORDS[locale][`${cell}`];
  if (typeof cell === "string") {
    if (style.words && Object.hasOwn(style.words, cell)) return String(style.words[cell]?.[locale]);
    if (isTemporal(style) || style.grain) return formatTime(cell, style, locale, compact);
    return style.fn && isNumeric(style) && !isLabel(style, Infinity) && /^-?\d+$/.test(cell)
      ? digits(BigInt(cell), locale, {})
      : cell;
  }
  if (style.grain) return formatPart(cell, style.grain, locale);
  if (style.binWidth) return formatBin(cell, style.binWidth, style, locale, compact);
  return formatNumber(cell, style, locale, compact);
}

/** A cell as people read it, in sentences, tables and tooltips alike. */
export function formatCell(cell: Cell, style: CellStyle, locale: Locale): string {
  return format(cell, style, locale, false);
}

/** The short form for an axis: 1.2M, 120万. */
export function formatCompact(cell: Cell, style: CellStyle, locale: Locale): string {
  return format(cell, style, locale, true);
}

/** People say 金额 and 12万元, where a heading says 金额（元）. */
export const IN_YUAN = /\s*[(（]元[)）]$/;

/** A name that says that its numbers are thousands or millions already. */
const IN_UNITS = /[万千亿]元|[(（][万千亿]|\b(thousands?|millions?|billions?)\b|[([]\W*(k|m|mn|bn|000s?)[)\]]/i;

/** A figure as it is said, where a table beside it has the exact one: 104K, 10.4万. A count stays whole for longer. */
export function formatBrief(cell: Cell, style: CellStyle, locale: Locale): string {
  const size = typeof cell === "number" ? Math.abs(cell) : 0;
  const isAmount = !style.grain && !style.binWidth && [undefined, "currency"].includes(style.format?.style);
  if (typeof cell !== "number" || !isAmount || size < 1000 || size >= 1e15 || isLabel(style, cell))
    return formatCell(cell, style, locale);
  const isShort = size < (style.fn?.startsWith("count") ? 1e5 : 1e4) || IN_UNITS.test(style.source ?? style.name ?? "");
  const compact = { notation: "compact", maximumSignificantDigits: 3, roundingPriority: "morePrecision" } as const;
  const text = digits(size, locale, { maximumFractionDigits: 0, ...(!isShort && compact) });
  const yuan = locale === "zh" && !style.format && IN_YUAN.test(style.source ?? "") && !style.fn?.startsWith("count");
  return withSymbol(cell, text, style) + (yuan ? "元" : "");
}
