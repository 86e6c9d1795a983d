import { entries } from "./text";

const ENGLISH = entries(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`);
const TENS = entries("twenty thirty forty fifty sixty seventy eighty ninety");
const POWERS: Record<string, number> = {
  ...{ hundred: 2, k: 3, thousand: 3, w: 4, m: 6, million: 6, b: 9, bn: 9, billion: 9 },
  ...{ 十: 1, 百: 2, 千: 3, 万: 4, 十万: 5, 百万: 6, 千万: 7, 亿: 8 },
};

const DIGITS = String.raw`(?:(?<![\w%])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?`;
const SPELLED = `(?:${TENS.join("|")})(?:[ -](?:${ENGLISH.slice(1, 10).join("|")}))?\\b|(?:${ENGLISH.join("|")})\\b`;
export const HAN_NUMBER = "[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*";
export const WHOLE_NUMBER = `\\d+|${SPELLED}|${HAN_NUMBER}`;
const NUMBER = new RegExp(
  `(百分之)?(?:(\\d+万\\d千?(?!\\d)|${HAN_NUMBER})|(${DIGITS}|${SPELLED})` +
    "(?: ?(hundred|thousand|million|billion|bn|[十百千]?万|[千亿])|([kwmb])(?![a-z])|st|nd|rd|th(?= percentile))?)" +
    "( ?%| percent\\b| per cent)?",
  "y",
);

function hanNumber(text: string): number {
  let total = 0;
  let digit = 0;
  let lastUnit = 1;
  for (const [piece] of text.matchAll(/\d+|./g)) {
    const unit = 10 ** (POWERS[piece] ?? 0);
    if (unit === 1)
      digit = /\d/.test(piece) ? Number(piece) : "零一二三四五六七八九".indexOf(piece.replace("两", "二"));
    else {
      const below = total % unit;
      total += (below + digit || 1) * unit - below;
      digit = 0;
    }
    if (unit > 1 || piece === "零") lastUnit = unit;
  }
  // 两万五 is 25,000: a last digit counts in the next unit down.
  return total + digit * Math.max(1, lastUnit / 10);
}

export function numberOf(text: string): number {
  if (/[^ -~]/.test(text)) return hanNumber(text);
  if (/\d/.test(text)) return Number(text.replaceAll(",", ""));
  const worth = (word: string): number => (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : ENGLISH.indexOf(word));
  return text.split(/[ -]/).reduce((sum, word) => sum + worth(word), 0);
}

/** The number that begins at an offset of a lower-case text: 1,200.5, 80k, 8万, 两万五, twenty-five, 15%. */
export function readNumber(text: string, at: number): { end: number; number: number; percent: boolean } | undefined {
  NUMBER.lastIndex = at;
  const match = NUMBER.exec(text);
  // 三四 is "three or four", and digits past 2^53 would be rounded.
  if (!match || /[一二两三四五六七八九]{2}|\d{16}/.test(match[0])) return undefined;
  const [whole, hanPercent, han, plain, scale, letter, percent] = match;
  if (/\d(st|nd|rd)$/.test(whole) && !text.startsWith(" percentile", NUMBER.lastIndex)) return undefined;
  const number = Number(`${numberOf(han ?? plain ?? "")}e${POWERS[scale ?? letter ?? ""] ?? 0}`);
  return Number.isFinite(number) ? { end: NUMBER.lastIndex, number, percent: !!(hanPercent ?? percent) } : undefined;
}

const LENGTH =
  /(?<!(?:top|first|last|past|前|近) ?)(?:(\d+):([0-5]\d):([0-5]\d)|(\d+(?:\.\d+)?) ?(?:(hours?|hrs?|h|个?小时)|(minutes?|mins?|分钟)|seconds?|secs?|秒钟?)(?![a-z]))/y;

/** A length of time, as a number of units of so many seconds. */
export function readLength(text: string, start: number): { number: number; seconds: number; end: number } | undefined {
  LENGTH.lastIndex = start;
  const [all, hh, mm, ss, number, hours, minutes] = LENGTH.exec(text) ?? [];
  if (!all) return undefined;
  const end = start + all.length;
  if (!number) return { number: Number(hh) * 3600 + Number(mm) * 60 + Number(ss), seconds: 1, end };
  return { number: Number(number), seconds: hours ? 3600 : minutes ? 60 : 1, end };
}
