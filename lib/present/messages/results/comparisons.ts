import { count, counted } from "../../counts";
import type { Bilingual, Locale } from "../../locale";
import { countOfThings, type Things, thingsOf } from "../../things";
import type { MessageCatalogue } from "../catalogue";
import { type Message, render } from "../catalogue";
import { listOf, opening, ordinal } from "../query/words";
import { across, en, type Over, settingOf, wholePercent, within, zh } from "./claim";
import type { Topic } from "./trends";

/** The rows that share a place in a ranking, and their figure. `open` says that there are more than were counted. */
export type Standing = { names: Message[]; others: number; value: Message; open?: boolean };

type Subject = Over & Topic & { by?: Message[]; when?: Message; amongShown?: boolean; past?: boolean };
type Leaders = Subject & { desc: boolean; nth?: number; time: boolean; first: Standing; next: Standing[] };
type Extremes = Subject & { high: Standing; low: Standing; time: boolean; lowFirst?: boolean };
type Spread = Over & { column: string; things?: Things; low: Message; median: Message; high: Message; pay?: boolean };

function who({ names, others, open }: Standing, locale: Locale): string {
  const worded = names.map((name) => render(name, locale));
  if (locale === "en")
    return listOf(others ? [...worded, open ? "many others" : counted(others, "other")] : worded, locale);
  return others ? `${worded.join("、")}等${open ? "多" : count(others + names.length)}项` : listOf(worded, locale);
}

function place(standing: Standing, locale: Locale): string {
  const [name, value] = [who(standing, locale), render(standing.value, locale)];
  return locale === "en" ? `${name} (${value})` : `${name}（${value}）`;
}

function extreme(high: boolean, { time, counts }: { time?: boolean; counts?: Things }, nth = 1): Bilingual {
  if (nth > 1) {
    const most = extreme(high, { time, counts });
    return { en: `${ordinal(nth)} ${most.en}`, zh: `第${nth}${most.zh.slice(1)}` };
  }
  if (time) return high ? { en: "latest", zh: "最晚" } : { en: "earliest", zh: "最早" };
  if (counts) return high ? { en: "most", zh: "最多" } : { en: "fewest", zh: "最少" };
  return high ? { en: "highest", zh: "最高" } : { en: "lowest", zh: "最低" };
}

/** "West had the highest Sales in 2017 (250K)". */
function leads(
  standing: Standing,
  most: Bilingual,
  { of, counts, when, setting, amongShown, past }: Subject,
): Bilingual {
  const about = { ...setting, when: when ?? setting?.when };
  const several = standing.names.length + standing.others > 1;
  const verb = about.when || past ? "had" : several ? "have" : "has";
  const what = counts ? thingsOf(counts) : { en: en(of), zh: zh(of) };
  return {
    en: `${amongShown ? "Of those shown, " : ""}${who(standing, "en")} ${verb} the ${most.en} ${what.en}${settingOf(about).en} (${en(standing.value)})`,
    zh: `${within(about)}${amongShown ? "所列各项里，" : ""}${who(standing, "zh")}的${what.zh}${most.zh}（${zh(standing.value)}）`,
  };
}

/** Sentences that compare rows. */
export const comparisonMessages = {
  "says-extremes": ({ lowFirst, ...about }: Extremes) => {
    const [first, last] = lowFirst ? [about.low, about.high] : [about.high, about.low];
    const [top, bottom] = [leads(first, extreme(!lowFirst, about), about), extreme(!!lowFirst, about)];
    return across(
      {
        en: `${top.en}, and ${who(last, "en")} the ${bottom.en} (${en(last.value)})`,
        zh: `${top.zh}，${who(last, "zh")}${bottom.zh}（${zh(last.value)}）`,
      },
      about,
    );
  },
  "says-all-equal": ({ standing, of, counts, when, ...over }: Subject & { standing: Standing }) => {
    const about = { ...over.setting, when: when ?? over.setting?.when };
    const [names, value] = [{ en: who(standing, "en"), zh: who(standing, "zh") }, standing.value];
    return across(
      standing.names.length > 1
        ? {
            en: `${names.en} have the same ${counts ? `number of ${thingsOf(counts).en}` : en(of)}${settingOf(about).en} (${en(value)})`,
            zh: `${within(about)}${names.zh}的${zh(of)}相同，均为${zh(value)}`,
          }
        : {
            en: `Only ${names.en} has a figure for ${en(of)}${settingOf(about).en}: ${en(value)}`,
            zh: `${within(about)}只有${names.zh}有${zh(of)}，为${zh(value)}`,
          },
      over,
    );
  },
  "says-range": ({ of, groups, low, high, ...over }: Subject & { groups: number; low: Message; high: Message }) =>
    across(
      {
        en: `${opening(of)}${settingOf(over.setting).en} ran from ${en(low)} to ${en(high)} over ${counted(groups, "group")}`,
        zh: `${within(over.setting)}${count(groups)}组的${zh(of)}在${zh(low)}至${zh(high)}之间`,
      },
      over,
    ),
  "says-leaders": ({ desc, nth, first, next, ...about }: Leaders) => {
    const { of, setting } = about;
    const most = extreme(desc, about, nth);
    if (first.names.length === 0) {
      const claim = {
        en: `The ${most.en} ${en(of)}${settingOf(setting).en} is ${en(first.value)}`,
        zh: `${within(setting)}${zh(of)}${most.zh}为${zh(first.value)}`,
      };
      return across(claim, about, " across");
    }
    const top = leads(first, most, about);
    if (next.length === 0) return across(top, about);
    const after = (locale: Locale): string =>
      listOf(
        next.map((standing) => place(standing, locale)),
        locale,
      );
    return across({ en: `${top.en}, followed by ${after("en")}`, zh: `${top.zh}，其次是${after("zh")}` }, about);
  },
  "says-without-blanks": ({ claim }: { claim: Message }) => ({
    en: `Leaving out blanks, ${en(claim)}`,
    zh: `不计空值，${zh(claim)}`,
  }),
  "says-together": ({ rows, share }: { rows: number; share: number }) => ({
    en: `The top ${count(rows)} together make up ${wholePercent(share)} of the total.`,
    zh: `前${count(rows)}名合计占${wholePercent(share)}。`,
  }),
  "says-ranked-within": ({ of, desc, nth, within }: { of: Message; desc: boolean; nth?: number; within: Message }) => ({
    en: `The table shows the ${extreme(desc, {}, nth).en} by ${en(of)} in each ${en(within)}, with any ties.`,
    zh: `表中列出每个${zh(within)}内${zh(of)}${extreme(desc, {}, nth).zh}的各项（含并列）。`,
  }),
  "says-middle-half": ({ column, things, low, median, high, pay, setting }: Spread) => {
    const rows = thingsOf(things);
    const between = `between ${en(low)} and ${en(high)}`;
    return {
      en: `Half of the ${rows.en}${settingOf(setting).en} ${pay ? `earn ${between}` : `have ${column} ${between}`}; the median is ${en(median)}.`,
      zh: `${within(setting)}半数${rows.zh}的${column}在${zh(low)}至${zh(high)}之间，中位数为${zh(median)}。`,
    };
  },
  "says-groups-passing": ({ groups, where, things }: { groups: number; where: Message; things?: Things }) => {
    const passing = things ? countOfThings(groups, things) : { en: counted(groups, "group"), zh: `${count(groups)}组` };
    return { en: `${passing.en} whose ${en(where)}.`, zh: `${zh(where)}的有${passing.zh}。` };
  },
} satisfies MessageCatalogue;
