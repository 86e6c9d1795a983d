import { readNumber, WHOLE_NUMBER } from "@/lib/language/numbers";
import { foldWidth } from "@/lib/language/text";
import type { Span } from "@/lib/present/chat-view";

/** A number in a text, without its sign. `precision` is the unit that it may have been rounded to. */
export type Figure = Span & { value: number; precision: number; percent: boolean };

const SCALES: Record<string, number> = {
  ...{ k: 1e3, thousand: 1e3, m: 1e6, million: 1e6, b: 1e9, bn: 1e9, billion: 1e9 },
  ...{ 千: 1e3, 万: 1e4, 百万: 1e6, 千万: 1e7, 亿: 1e8 },
};
const SCALE = String.raw`(?:k|m|bn?| (?:thousand|million|billion))\b| ?(?:[百千]?万|千|亿)`;
// Not digits inside a name such as r2 or Q3.
const DIGITS = new RegExp(
  String.raw`(?:(?<![a-z_\d]|\d\.)|(?<=\b(?:usd|eur|gbp|cny|rmb|jpy)))(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(\d+))?(e[+-]?\d+)?(${SCALE})?( ?%| percent\b)?`,
  "gi",
);
const LIST_NUMBER = /^[ \t#*]*\d{1,2}(?=[.)]\s|、)/gm;

/** 81,000 may be 81,250 rounded, but 90,000 is not 85,000: two digits always count. */
function roundedZeros(digits: string): number {
  return digits.slice(2).match(/0*$/)?.[0].length ?? 0;
}

function writtenInDigits(text: string): Figure[] {
  const unnumbered = text.replace(LIST_NUMBER, (marker) => " ".repeat(marker.length));
  return [...unnumbered.matchAll(DIGITS)].map((match) => {
    const [all, grouped = "", decimals = "", exponent = "", word = "", percent] = match;
    const whole = grouped.replaceAll(",", "");
    const scale = (SCALES[word.trim().toLowerCase()] ?? 1) * Number(`1${exponent}`);
    return {
      start: match.index,
      end: match.index + all.length,
      value: Number(`${whole}.${decimals}`) * scale,
      precision: 10 ** (decimals ? -decimals.length : roundedZeros(whole)) * scale,
      percent: percent !== undefined,
    };
  });
}

// Not the 十 of 十分, "very".
const SPELLED = new RegExp(`百分之|(?<![a-z])(?!\\d|十分)(?:${WHOLE_NUMBER})`, "g");
// Smaller numbers in words are mostly not figures ("one of", "the two charts", 一下), unless they count people or money.
const LEAST_SPELLED = 11;
const COUNTED = /^(?: (?:people|employees|staff|customers|orders|rows)\b|个?[人名位岁元])/;

function writtenInWords(text: string): Figure[] {
  const lowered = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const figures: Figure[] = [];
  for (const { index: start } of lowered.matchAll(SPELLED)) {
    const read = readNumber(lowered, start);
    if (!read || start < (figures.at(-1)?.end ?? 0) || /\d/.test(text.slice(start, read.end))) continue;
    const { end, number: value, percent } = read;
    const counts = value > 1 && COUNTED.test(lowered.slice(end, end + 12));
    const precision = 10 ** roundedZeros(String(value));
    if (value >= LEAST_SPELLED || percent || counts) figures.push({ start, end, value, precision, percent });
  }
  return figures;
}

/** The numbers in English or Chinese text, in order. */
export function readFigures(text: string): Figure[] {
  // The Chinese comma parts numbers, and must not become a separator within one.
  const narrow = foldWidth(text.replaceAll("，", " "));
  return [...writtenInDigits(narrow), ...writtenInWords(narrow)].sort((a, b) => a.start - b.start);
}
