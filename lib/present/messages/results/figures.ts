import { count } from "../../counts";
import { IN_YUAN } from "../../format";
import type { Bilingual } from "../../locale";
import { countOfThings, oneOf, type Things, thingsOf, unitOf } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { en, type Over, settingOf, wholePercent, zh } from "./claim";
import { type Move, moved, type Topic } from "./trends";

/** `part` is a rate's two counts, and `where` what it is the rate of, if it has no name of its own. */
export type Stated = Topic & { value: Message; move?: Move; part?: [number, number]; where?: Message; own?: boolean };

type Counted = Over & {
  rows: number;
  things?: Things;
  where?: Message;
  of?: number;
  table?: string;
  matches?: { table: string; none: boolean }[];
};

function stated(
  { of, counts, total, value, move, part, where }: Stated,
  setting: Bilingual,
  past: boolean,
  things?: Things,
): Bilingual {
  const [change, is, rows] = [moved(move), past ? "was" : "is", thingsOf(things)];
  const lead = setting.zh && `${setting.zh}的`;
  const parts = part
    ? { en: ` (${count(part[0])} of ${count(part[1])})`, zh: `（${count(part[0])}/${count(part[1])}）` }
    : { en: "", zh: "" };
  if (where) {
    return {
      en: `${en(where)} for ${en(value)} of ${rows.en}${setting.en}${parts.en}${change.en}`,
      zh: `${lead}${rows.zh}中，${zh(where)}的占${zh(value)}${parts.zh}${change.zh}`,
    };
  }
  if (counts) {
    const what = thingsOf(counts);
    return {
      en: `${en(value)} ${en(value) === "1" ? oneOf(counts).en : what.en}${setting.en}${change.en}`,
      zh: `${setting.zh}共有${zh(value)}${unitOf(counts)}${what.zh}${change.zh}`,
    };
  }
  return {
    en: `${en(of)}${setting.en} ${total ? "came to" : is} ${en(value)}${parts.en}${change.en}`,
    zh: `${lead}${zh(of)}为${zh(value)}${parts.zh}${change.zh}`,
  };
}

/** Sentences that give the figures of one row, or a count. */
export const figureMessages = {
  "figure-name": ({ name }: { name: string }) => ({ en: name.replaceAll("_", " "), zh: name.replace(IN_YUAN, "") }),
  "figure-of": ({ value, all }: { value: Message; all: number }) => ({
    en: `${en(value)} of ${count(all)}`,
    zh: `${zh(value)}/${count(all)}`,
  }),
  /** A figure beside a name in a ranking. */
  "figure-with": ({ value, part, share }: { value: Message; part?: [number, number]; share?: number }) => {
    if (part)
      return {
        en: `${en(value)}, ${count(part[0])} of ${count(part[1])}`,
        zh: `${zh(value)}，${count(part[0])}/${count(part[1])}`,
      };
    return share === undefined
      ? { en: en(value), zh: zh(value) }
      : { en: `${en(value)}, ${wholePercent(share)} of the total`, zh: `${zh(value)}，占${wholePercent(share)}` };
  },
  "says-stated": ({ figures, things, setting }: Over & { figures: Stated[]; things?: Things }) => {
    const claims = figures.map((figure, at) =>
      stated(figure, settingOf(at === 0 ? setting : {}), setting?.when !== undefined, things),
    );
    const mixed =
      figures.some(({ move }) => move) ||
      (figures.some(({ counts }) => counts) && !figures.every(({ counts }) => counts));
    const english = mixed
      ? claims.map(({ en }) => en).join("; ")
      : listOf(
          claims.map(({ en }) => en),
          "en",
        );
    return {
      en: `${figures[0]?.own ? english : english.charAt(0).toUpperCase() + english.slice(1)}.`,
      zh: `${claims.map(({ zh }) => zh).join(mixed ? "；" : "，")}。`,
    };
  },
  "says-matching": ({ rows, things }: Counted) => ({
    en: `${countOfThings(rows, things).en} ${rows === 1 ? "meets" : "meet"} the conditions.`,
    zh: `符合条件的有${countOfThings(rows, things).zh}。`,
  }),
  "says-count": ({ rows, things, where, of, setting, table, matches = [] }: Counted) => {
    const [all, some, when, unit] = [countOfThings(rows, things), thingsOf(things), settingOf(setting), unitOf(things)];
    if (table) return { en: `${table} has ${all.en}.`, zh: `${table}共有${all.zh}。` };
    const joined = matches.map(({ table, none }) => ` with ${none ? "no" : "a"} match in ${table}`).join(" and");
    const joinedZh = matches.map(({ table, none }) => `在${table}中${none ? "没有" : "有"}对应项`);
    const which = `${when.en}${joined}${where ? ` whose ${en(where)}` : ""}`;
    const whichZh = [...joinedZh, ...(where ? [zh(where)] : [])].join("且");
    if (rows === 0)
      return { en: `There are no ${some.en}${which}.`, zh: `${when.zh}没有${whichZh && `${whichZh}的`}${some.zh}。` };
    const share = of && where && rows < of ? wholePercent(rows / of) : "";
    return {
      en: `${all.en}${which}${share && `, or ${share} of all ${count(Number(of))}`}.`,
      zh: whichZh
        ? `${when.zh}${whichZh}的${some.zh}共${count(rows)}${unit}${share && `，占全部${count(Number(of))}${unit}的${share}`}。`
        : `${when.zh}共有${all.zh}。`,
    };
  },
} satisfies MessageCatalogue;
