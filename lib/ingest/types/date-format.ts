import type { DateOrder } from "../recipe";
import { monthField, monthNumber } from "./month-names";

/** How one cell spells a date. */
export type DateSpelling = {
  /** For `strptime`. `ZONE` stands for the offset and `MONTH` for a name that it does not know. */
  format: string;
  /** Whether another order of day and month would read it differently. */
  ordered: boolean;
  timed: boolean;
  monthWord?: string;
  offset?: string;
  zone?: string;
};
export const ZONE = "<zone>";
export const MONTH = "#%m#";

const TIME =
  /(?<lead>[上下]午 ?)?(?<!\d)(?<hour>\d{1,2})(?<a>[:时点])[0-5]\d(?:(?<b>[:分])[0-5]\d(?<fraction>[.,]\d{1,9})?)?(?<c>[分秒])?(?<half> ?[ap]m)?(?<utc> ?(?:Z|UTC|GMT|[ECMP][SD]T|[CEW]ES?T|MES?Z|A[ECW][SD]T|NZ[SD]T|[BIJK]ST|HKT|SGT))?(?:(?<gap> ?)(?<offset>[-+]\d\d(?::?\d\d)?))?(?!\d)/i;
const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?$/i;
const FILLER = /^(T|st|nd|rd|th|at|of|de|er|[年月日号]|日?(星期|周)[一二三四五六日天])$/;
/** 20240305T140500 or 20240305:1405, as loggers write. */
const COMPACT =
  /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])([T: ])(?:[01]\d|2[0-3])(:?)[0-5]\d(\2[0-5]\d)?(Z?)$/;
const PLACE = "\0";

function timeFormat({ lead, a, b, c, fraction, half, utc, gap, offset }: Record<string, string | undefined>): string {
  const fields = [
    lead?.replace(/[上下]午/, "%p "),
    `${lead || half ? "%I" : "%H"}${a}%M`,
    b && `${b}%S`,
    fraction && `${fraction[0]}${fraction.length > 7 ? "%n" : "%f"}`,
    c,
    half?.replace(/[ap]m/i, "%p"),
    utc,
    offset && `${gap}${ZONE}`,
  ];
  return fields.join("");
}

/** The field of each number, such as "dmy". */
function fieldsOf(numbers: string[], named: boolean, date: string, order: DateOrder): string | undefined {
  const yearFirst = numbers[0]?.length === 4;
  if (named) {
    if (numbers.length === 1) return yearFirst || /^\p{L}+-\d\d$/u.test(date) ? "y" : undefined;
    return yearFirst ? "yd" : "dy";
  }
  if (numbers.length === 2) {
    if (/^\d{4}([-/M]\d\d|年\d\d?月)$/.test(date)) return "ym";
    return /^\d\d[-/]\d{4}$/.test(date) ? "my" : undefined;
  }
  if (/^\d+ ?年 ?\d+ ?月/.test(date)) return "ymd";
  // With dots and a short year, only padded parts tell a date from a version number.
  if (!/^\D*\d+([-/.]) ?\d+\1 ?\d+\D*$/.test(date) || /^(\d\.\d+|\d+\.\d)\.\d\d$/.test(date)) return undefined;
  return yearFirst ? "ymd" : order;
}

function fieldFormat(field: string | undefined, digits: string): string | undefined {
  const value = Number(digits);
  if (field === "y" && digits.length === 2) return "%y";
  if (field === "y") return digits.length === 4 && value >= 1000 ? "%Y" : undefined;
  const most = field === "m" ? 12 : 31;
  return field && digits.length <= 2 && value >= 1 && value <= most ? `%${field}` : undefined;
}

/** How a tidied cell spells a date, if it is one when read in this order. */
export function spellingOf(text: string, order: DateOrder): DateSpelling | undefined {
  if (text.length < 6 || text.length > 60 || !/\d\d/.test(text) || /[^\p{L}\d\s,./:+()-]/u.test(text)) return undefined;
  const [compact, gap, colon, seconds, utc] = COMPACT.exec(text) ?? [];
  if (compact)
    return { format: `%Y%m%d${gap}%H${colon}%M${seconds ? `${colon}%S` : ""}${utc}`, ordered: false, timed: true };
  const time = TIME.exec(text)?.groups;
  const date = time ? text.replace(TIME, PLACE) : text;
  const numbers = date.match(/\d+/g) ?? [];
  if (numbers.length > 3 || Number(time?.hour) > 23) return undefined;
  const isFiller = (word: string): boolean => FILLER.test(word) || WEEKDAY.test(word) || /^\d{4}M\d\d$/.test(date);
  const [monthWord, ...others] = (date.match(/\p{L}+/gu) ?? []).filter((word) => !isFiller(word));
  if (others.length > 0 || (monthWord && !monthNumber(monthWord))) return undefined;
  const fields = fieldsOf(numbers, monthWord !== undefined, date, order);
  const formats = numbers.map((digits, index) => fieldFormat(fields?.[index], digits));
  if (fields?.length !== numbers.length || formats.includes(undefined)) return undefined;
  const format = date.replace(/\d+|\p{L}+/gu, (token) => {
    if (/\d/.test(token)) return formats.shift() ?? "";
    if (token === monthWord) return monthField(token) ?? MONTH;
    return WEEKDAY.test(token) ? `%${token.length > 3 ? "A" : "a"}` : token;
  });
  const ordered = !monthWord && numbers.length === 3 && numbers[0]?.length !== 4 && !date.includes("年");
  return {
    format: time ? format.replace(PLACE, timeFormat(time)) : format,
    ordered,
    timed: !!time,
    monthWord,
    offset: time?.offset,
    zone: time?.utc?.trim(),
  };
}

export function isDate(text: string): boolean {
  return (spellingOf(text, "dmy") ?? spellingOf(text, "mdy")) !== undefined;
}
