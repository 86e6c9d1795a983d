import { count, unique } from "@/lib/base/lists";
import type { NumberFormat } from "@/lib/datasets/dataset";
import type { Assumption } from "@/lib/present/messages/ingest/assumptions";
import { quoteText } from "@/lib/sql/quote";
import type { DecimalMark } from "../recipe";
import { currencyOf, MULTIPLIERS, plainPattern, SIDES, styledPattern } from "./number-patterns";
import { type Candidate, type Context, namesCodes, type Once } from "./reading";

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);
const anySpelling = (mark: DecimalMark): RegExp =>
  whole(`${plainPattern({ mark, fractions: true, padded: true })}|${styledPattern({ mark, fractions: true })}`);
const SPELLINGS = { ".": anySpelling("."), ",": anySpelling(",") };
const CODE = /^(0\d+|\d{19,}|\+\d{10,})$/;

export function isNumber(text: string): boolean {
  return SPELLINGS["."].test(text) || SPELLINGS[","].test(text);
}

type MarkChoice = { mark: DecimalMark; settled?: boolean; assumed?: boolean };

function chooseMark(texts: string[], { chosen, habits, separator }: Context): MarkChoice {
  if (chosen.decimal) return { mark: chosen.decimal };
  const lead = count(texts, (text) => SPELLINGS["."].test(text)) - count(texts, (text) => SPELLINGS[","].test(text));
  if (lead !== 0) return { mark: lead > 0 ? "." : ",", settled: true };
  const marked = texts.filter((text) => /\d[.,]\d/.test(text) && isNumber(text));
  // The "1,5" that set the habit may have been a list, so 1.234 does not become 1234 in silence.
  if (habits.decimal)
    return { mark: habits.decimal, assumed: habits.decimal === "," && separator !== ";" && marked.length > 0 };
  // Files are separated by semicolons because their commas are decimal marks.
  if (separator === ";") {
    // 1.613 beside 742 is grouped: whoever writes three decimals would have written 742.000.
    const grouped =
      marked.length > 0 && texts.some((text) => /^[1-9]\d\d?$/.test(text)) && !texts.some((text) => /\d{4}/.test(text));
    return { mark: grouped || marked.some((text) => text.includes(",")) ? "," : ".", assumed: marked.length > 0 };
  }
  return { mark: ".", assumed: separator !== "," && marked.some((text) => /^[^$£¥]*,/.test(text)) };
}

/** Digits that name something: reading them as numbers would lose zeros or digits. */
function areCodes(numbers: string[], mark: DecimalMark, name: string): boolean {
  const fractions = count(numbers, (text) => text.includes(mark));
  if (namesCodes(name) && numbers.some((text) => /^0\d|\d{16}|[^\d.,-]/.test(text))) return true;
  // "1." is a step's number, and "1.2 Cr" is crores.
  if (numbers.length > 0 && numbers.every((text) => /^\d+\.$/.test(text))) return true;
  if (numbers.some((text) => /(?<![.,]\d\d ?)[Cc]r/.test(text)) && !numbers.some((text) => /dr/i.test(text)))
    return true;
  if (fractions * 2 > numbers.length) return false;
  return (
    numbers.some((text) => CODE.test(text)) || count(numbers, (text) => /^\d{16,}$/.test(text)) * 2 > numbers.length
  );
}

/** Nearly all numbers are written so, and can be checked in half the time that a pattern takes in SQL. */
const BARE = /^(0|-?[1-9]\d{0,16}|-?(0|[1-9]\d{0,16})\.\d+)$/;

/** A cast alone would round 0.4 to an integer, and take 007, 0x10, 1_000 and inf for numbers. */
function bareSql(cell: string, fractions: boolean, once: Once): string {
  const value = once(`try_cast(${cell} as ${fractions ? "double" : "bigint"})`);
  const fits = fractions
    ? `abs(${value}) < 1e18 and ${cell} >= '-' and ${cell} not between '00' and '0:' and not contains(${cell}, '_')`
    : `${value}::varchar = ${cell} and strlen(${cell}) < 19`;
  return `case when ${fits} then ${value} end`;
}

function styledSql(
  cell: string,
  mark: DecimalMark,
  type: string,
  multipliers: [string, number][],
  minus?: string,
): string {
  const digits = `regexp_replace(${minus ? `rtrim(${cell}, '.')` : cell}, '[^0-9${mark}]+', '', 'g')`;
  const pointed = mark === "," ? `replace(${digits}, ',', '.')` : digits;
  // As an exponent, since 12.3 / 100 is not the double nearest to 0.123.
  const exponents = multipliers.map(([sign, power]) => `when contains(${cell}, '${sign}') then 'e${power}'`);
  const scaled = exponents.length > 0 ? `${pointed} || case ${exponents.join(" ")} else '' end` : pointed;
  const negative = `contains(${cell}, '-') or (contains(${cell}, '(') and regexp_matches(${cell}, '^[^0-9]*\\('))`;
  const sided = minus ? `or regexp_matches(${cell}, '${minus}')` : "";
  return `0 + try_cast(${scaled} as ${type}) * case when ${negative} ${sided} then -1 else 1 end`;
}

/** Which side is negative. A card's statement marks only its credits, which go against the charges that it leaves bare. */
function sidesOf(numbers: string[]): { sides: string[]; minus?: string } {
  const on = (side: string): number => count(numbers, (text) => new RegExp(side).test(text));
  const sides = Object.values(SIDES).filter(on);
  if (sides.length === 0) return { sides };
  return { sides, minus: on(SIDES.debit) === 0 && on(SIDES.credit) < numbers.length ? SIDES.credit : SIDES.debit };
}

function formatOf(numbers: string[], symbol: string | undefined): NumberFormat | undefined {
  if (symbol) return { style: "currency", symbol };
  const unsigned = count(numbers, (text) => !/[%‰]/.test(text) && /[1-9]/.test(text));
  return count(numbers, (text) => /[%‰]/.test(text)) > unsigned ? { style: "percent" } : undefined;
}

/** The narrowest spelling of numbers that covers `texts`, so that any new spelling further down is noticed. */
export function numberCandidate(texts: string[], context: Context): Candidate {
  const { mark, settled, assumed } = chooseMark(texts, context);
  const forced = context.chosen.type;
  const numbers = texts.filter((text) => SPELLINGS[mark].test(text));
  const multipliers = MULTIPLIERS.filter(([sign]) => numbers.some((text) => text.includes(sign)));
  const currencies = unique(numbers.flatMap((text) => currencyOf(text) ?? []));
  const symbols = unique(currencies.map(({ symbol }) => symbol));
  const fractional = multipliers.length > 0 || numbers.some((text) => text.includes(mark) || /\de[-+]?\d/i.test(text));
  const fractions = forced ? forced === "number" || fractional : fractional;
  const padded = forced !== undefined || (fractions && numbers.some((text) => CODE.test(text)));
  const plain = plainPattern({ mark, fractions, padded });
  const isPlain = whole(plain);
  const signs = multipliers.map(([sign]) => sign);
  const { sides, minus } = sidesOf(numbers);
  const styled =
    numbers.some((text) => !isPlain.test(text)) && styledPattern({ mark, fractions, currencies, signs, sides });

  const sqlType = fractions ? "double" : "bigint";
  const bare = !styled && !padded && (mark === "." || !fractions) && numbers.every((text) => BARE.test(text));
  function value(cell: string, once: Once): string {
    if (bare) return bareSql(cell, fractions, once);
    const pointed = mark === "," ? `replace(${cell}, ',', '.')` : cell;
    const cases = [`when regexp_full_match(${cell}, ${quoteText(plain)}) then try_cast(${pointed} as ${sqlType})`];
    if (styled)
      cases.push(
        `when regexp_full_match(${cell}, ${quoteText(styled)}) then ${styledSql(cell, mark, sqlType, multipliers, minus)}`,
      );
    return `case ${cases.join(" ")} end`;
  }
  function wholeOnly(cell: string, once: Once): string {
    const number = once(value(cell, once));
    return `case when ${number} % 1 = 0 then try_cast(${number} as bigint) end`;
  }

  const assumptions: Assumption[] = [];
  if (assumed) assumptions.push(mark === "." ? "decimal-point" : "decimal-comma");
  if (sides.length > 0) assumptions.push(minus === SIDES.credit ? "credits-negative" : "debits-negative");
  let conflict: Candidate["conflict"];
  if (symbols.length > 1) conflict = "mixed-currencies";
  else if (areCodes(numbers, mark, context.name)) conflict = "codes";
  return {
    type: fractions && forced !== "integer" ? "number" : "integer",
    format: formatOf(numbers, symbols.length === 1 ? symbols[0] : undefined),
    sql: fractions && forced === "integer" ? wholeOnly : value,
    accepts: (text) => SPELLINGS[mark].test(text),
    settles: settled ? { decimal: mark } : undefined,
    assumptions,
    conflict,
  };
}
