import { fold } from "@/lib/base/text-match";

const YES = ["true", "yes", "y", "t", "1", "是", "是的", "有", "对", "真"];
const NO = ["false", "no", "n", "f", "0", "否", "不是", "无", "没有", "假"];
const MALE = ["male", "m", "man", "men", "boy", "males", "男", "男性", "男生", "男士"];
const FEMALE = ["female", "f", "woman", "women", "girl", "females", "女", "女性", "女生", "女士"];

export function booleanOf(typed: string): boolean | undefined {
  if (YES.includes(fold(typed))) return true;
  return NO.includes(fold(typed)) ? false : undefined;
}

/** The stored values that say what a yes/no or gender word says, in either language. */
export function sameMeaning(typed: string, stored: string[]): string[] {
  const word = fold(typed);
  const folded = stored.map(fold);
  for (const pair of [
    [YES, NO],
    [MALE, FEMALE],
  ]) {
    const own = pair.find((words) => words.includes(word)) ?? [];
    const opposite = pair.flat().filter((other) => !own.includes(other));
    // A letter or digit is only trusted beside its opposite, or alone: "F" is no gender among grades, nor "M" among sizes.
    const paired = stored.length === 1 || (stored.length <= 4 && folded.some((value) => opposite.includes(value)));
    const counted = folded.some((value) => /^[2-9]$/.test(value));
    const trusted = (value: string): boolean => !/^\w$/.test(value) || (paired && !counted);
    const found = stored.filter((value) => own.includes(fold(value)) && trusted(fold(value)));
    if (found.length > 0) return found;
  }
  return [];
}
