import type { DecimalMark } from "../recipe";

// These patterns run both in JavaScript and in DuckDB, so they use no look-around.

type Currency = { written: string; symbol: string };

const SYMBOLS: Record<string, string[]> = {
  $: ["US$", "USD", "美元"],
  "€": ["EUR", "欧元"],
  "£": ["GBP"],
  "¥": ["CNY", "RMB", "元"],
  HK$: ["HKD", "港元"],
  A$: ["AUD"],
  C$: ["CAD"],
  "₹": ["INR"],
  円: ["JPY", "日元"],
  ...Object.fromEntries(
    "NZ$ NT$ R$ S$ ₩ ₽ ₺ ₪ ₫ ฿ ₱ ₦ CHF zł Kč kr AED BRL DKK KRW MXN MYR NOK NZD PLN SEK SGD THB TWD ZAR"
      .split(" ")
      .map((s) => [s, []]),
  ),
};
/** Longest first, so that HK$ is not taken for $. */
const CURRENCIES: Currency[] = Object.entries(SYMBOLS)
  .flatMap(([symbol, others]) => [symbol, ...others].map((written) => ({ written, symbol })))
  .sort((a, b) => b.written.length - a.written.length);

/** Signs after a number, each with its power of ten. Longest first. */
export const MULTIPLIERS = Object.entries({
  万亿: 12,
  千万: 7,
  百万: 6,
  亿: 8,
  億: 8,
  万: 4,
  萬: 4,
  千: 3,
  "%": -2,
  "‰": -3,
});

/** The two sides of an account, as a statement writes them after an amount. */
export const SIDES = { debit: "[Dd][Rr]", credit: "[Cc][Rr]" };

export function currencyOf(text: string): Currency | undefined {
  return /^[\d.,-]*$/.test(text) ? undefined : CURRENCIES.find(({ written }) => text.includes(written));
}

type Shape = { mark: DecimalMark; fractions: boolean };

/** Numbers as programs write them. Whole ones with leading zeros or too many digits are left out unless `padded`. */
export function plainPattern({ mark, fractions, padded }: Shape & { padded: boolean }): string {
  const integer = padded ? String.raw`\d+` : String.raw`0|[1-9]\d{0,17}`;
  if (!fractions) return `[-+]?(?:${integer})`;
  return String.raw`[-+]?(?:${integer}|\d+[${mark}]\d*|[${mark}]\d+)(?:[eE][-+]?0*[12]?\d{1,2})?`;
}

type Style = Shape & { currencies?: Currency[]; signs?: string[]; sides?: string[] };

/** Numbers as people write them: grouped, with a currency or a multiplier, negative in brackets. */
export function styledPattern(style: Style): string {
  const {
    mark,
    fractions,
    currencies = CURRENCIES,
    signs = MULTIPLIERS.map(([sign]) => sign),
    sides = Object.values(SIDES),
  } = style;
  const optional = (choices: string[]): string => (choices.length > 0 ? `(?: *(?:${choices.join("|")}) *)?` : "");
  const group = mark === "." ? "," : ".";
  const indian = mark === "." ? String.raw`|[1-9]\d?(?:,\d\d)+,\d{3}` : "";
  const integer = String.raw`(?:[1-9]\d{0,2}(?:(?:[${group}]\d{3})+|(?:[ ']\d{3})+)${indian}|0|[1-9]\d{0,14})`;
  const digits = fractions ? String.raw`(?:${integer}(?:[${mark}]\d+)?|[${mark}]\d+)` : integer;
  const currency = optional(currencies.map(({ written }) => written.replace("$", "\\$")));
  const amount = `${digits}${optional(signs)}${currency}`;
  const forms = [
    `[-+]? ?${currency}${amount}`,
    `${currency}[-+]${amount}`,
    `${currency}${amount}-`,
    String.raw`${currency}\( ?${currency}${amount} ?\)${currency}`,
    ...sides.map((side) => String.raw`${currency}${amount} ?${side}\.?`),
  ];
  return `(?:${forms.join("|")})`;
}
