import type { Bilingual, Locale } from "../../locale";
import { type Message, render } from "../catalogue";

type Text<Param> = Param extends Message ? string : Param extends Message[] ? string[] : Param;
/** The parameters, with each message among them put into words. */
type Worded<Params> = { [Key in keyof Params]: Text<Params[Key]> };

function word(param: unknown, locale: Locale): unknown {
  if (Array.isArray(param)) return param.map((item) => word(item, locale));
  return typeof param === "object" && param !== null && "code" in param ? render(param as Message, locale) : param;
}

/** A message that is made of others, written once for each language. */
export function sentence<Params extends object>(
  en: (params: Worded<Params>) => string,
  zh: (params: Worded<Params>) => string,
): (params: Params) => Bilingual {
  const worded = (params: Params, locale: Locale): Worded<Params> =>
    Object.fromEntries(Object.entries(params).map(([key, param]) => [key, word(param, locale)])) as Worded<Params>;
  return (params) => ({ en: en(worded(params, "en")), zh: zh(worded(params, "zh")) });
}

/** Results of earlier releases name their rows in the sentence. `word` is the one that it would otherwise open with. */
export function inRows(rows: string | undefined, word = ""): string {
  return rows ? `In ${rows}, ${word}` : word.charAt(0).toUpperCase() + word.slice(1);
}

export const inRowsZh = (rows: string | undefined): string => (rows ? `在${rows}中，` : "");

export function pText(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

/** With a third decimal where two would read as a perfect correlation. */
export function rText(r: number): string {
  return r.toFixed(Math.abs(r) >= 0.99 ? 3 : 2);
}

export function chanceVerdict(p: number): Bilingual {
  return p < 0.05
    ? { en: "more than chance would explain", zh: "难以用偶然解释" }
    : { en: "within what chance could give", zh: "在偶然波动的范围内" };
}
