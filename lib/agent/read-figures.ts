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

function writtenInDigits(text: string): Figure[] {
  const narrow = text.replace(/[０-９％．]/g, (wide) => wide.normalize("NFKC"));
  const unnumbered = narrow.replace(LIST_NUMBER, (marker) => " ".repeat(marker.length));
  return [...unnumbered.matchAll(DIGITS)].map((match) => {
    const [all, grouped = "", decimals = "", exponent = "", word = "", percent] = match;
    const whole = grouped.replaceAll(",", "");
    const scale = (SCALES[word.trim().toLowerCase()] ?? 1) * Number(`1${exponent}`);
    // 81,000 may be 81,250 rounded, but 90,000 is not 85,000: two digits always count.
    const zeros = whole.slice(2).match(/0*$/)?.[0].length ?? 0;
    return {
      start: match.index,
      end: match.index + all.length,
      value: Number(`${whole}.${decimals}`) * scale,
      precision: 10 ** (decimals ? -decimals.length : zeros) * scale,
      percent: percent !== undefined,
    };
  });
}

const ENGLISH_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
  .concat(" sixteen seventeen eighteen nineteen")
  .split(" ");
const ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORDS = new Map<string, number>([
  ...ENGLISH_UNITS.map((word, value): [string, number] => [word, value]),
  ...ENGLISH_TENS.map((word, index): [string, number] => [word, (index + 2) * 10]),
  ...[..."零一二三四五六七八九"].map((word, value): [string, number] => [word, value]),
  ["两", 2],
]);
const MULTIPLIERS = new Map(Object.entries({ ...SCALES, hundred: 100, 十: 10, 百: 100 }));
const ENGLISH_WORD = `(?:${[...ENGLISH_UNITS, ...ENGLISH_TENS].join("|")})`;
const SPELLED = new RegExp(
  String.raw`\b${ENGLISH_WORD}(?:[ -](?:${ENGLISH_WORD}|hundred|thousand|million|billion)\b)*\b( percent)?` +
    "|(百分之)?(?:[一二两三四五六七八九]|十(?!分))[零一二两三四五六七八九十百千万亿]*",
  "gi",
);
// Smaller numbers in words are mostly not figures ("one of", "the two charts", 一下), unless they count people or money.
const LEAST_SPELLED = 11;
const COUNTED = /^(?: (?:people|employees|staff|customers|orders|rows)\b|个?[人名位岁元])/;

function spelledValue(words: string[]): number {
  let total = 0;
  let section = 0;
  let digit = 0;
  let lastMultiplier = 0;
  for (const word of words) {
    const multiplier = MULTIPLIERS.get(word);
    const large = multiplier !== undefined && multiplier >= 1000 && word !== "千";
    if (multiplier === undefined) digit += WORDS.get(word) ?? 0;
    else if (large) [total, section, digit] = [total + (section + digit) * multiplier, 0, 0];
    else [section, digit] = [section + (digit || 1) * multiplier, 0];
    if (multiplier || word === "零") lastMultiplier = /\p{Script=Han}/u.test(word) ? (multiplier ?? 0) : 0;
  }
  // 八万五 is 85,000.
  return total + section + digit * Math.max(1, lastMultiplier / 10);
}

function writtenInWords(text: string): Figure[] {
  return [...text.matchAll(SPELLED)].flatMap((match) => {
    const [all, percentAfter, percentBefore] = match;
    const words = all.replace(/^百分之/, "").toLowerCase();
    const value = spelledValue(words.match(/[a-z]+|\p{Script=Han}/gu) ?? []);
    const end = match.index + all.length;
    const percent = Boolean(percentAfter || percentBefore);
    const counts = value > 1 && COUNTED.test(text.slice(end, end + 12));
    const precision = 10 ** (String(value).slice(2).match(/0*$/)?.[0].length ?? 0);
    return value >= LEAST_SPELLED || percent || counts ? [{ start: match.index, end, value, precision, percent }] : [];
  });
}

/** The numbers in English or Chinese text, in order. */
export function readFigures(text: string): Figure[] {
  return [...writtenInDigits(text), ...writtenInWords(text)].sort((a, b) => a.start - b.start);
}
