import { count } from "../../counts";
import type { Bilingual } from "../../locale";
import { countOfThings, type Things, thingsOf, unitOf } from "../../things";
import type { Message, MessageCatalogue } from "../catalogue";
import { listOf } from "../query/words";
import { en, percent, zh } from "./claim";

/** That a thing has `some` rows of a kind, `none`, or `only` such rows. */
export type Membership = { has: "some" | "none" | "only"; kind: "value" | "period" | "condition"; what: Message };
type Tested = { things: Things; tests: Membership[] };

function rowsWith({ kind }: Pick<Membership, "kind">, what: Bilingual): Bilingual {
  if (kind === "value") return what;
  return kind === "period"
    ? { en: `records in ${what.en}`, zh: `${what.zh}的记录` }
    : { en: `records where ${what.en}`, zh: `${what.zh}的记录` };
}

/** What follows "have": "both Desk and Lamp but no Chair". The Chinese has its verb. */
function held(tests: Membership[]): Bilingual {
  const [some, only, none] = (["some", "only", "none"] as const).map((has) =>
    tests.filter((one) => one.has === has).map((one) => rowsWith(one, { en: en(one.what), zh: zh(one.what) })),
  ) as [Bilingual[], Bilingual[], Bilingual[]];
  const listed = (items: Bilingual[], locale: "en" | "zh"): string =>
    listOf(
      items.map((one) => one[locale]),
      locale,
    );
  const had = [
    some[0] && {
      en: `${some.length === 2 ? "both " : ""}${listed(some, "en")}`,
      zh: `${some[1] ? "同时" : ""}有${listed(some, "zh")}`,
    },
    only[0] && { en: `only ${listed(only, "en")}`, zh: `只有${listed(only, "zh")}` },
  ].filter((part) => part !== undefined);
  const lacked = none.map((one) => ({ en: `no ${one.en}`, zh: `没有${one.zh}` }));
  const parts = (locale: "en" | "zh", and: string, but: string): string =>
    [had, lacked].flatMap((items) => items.map((one) => one[locale]).join(and) || []).join(but);
  return { en: parts("en", " and ", " but "), zh: parts("zh", "且", "但") };
}

const whoOf = ({ things, tests }: Tested): Bilingual => ({
  en: `${thingsOf(things).en}${tests[0] ? ` with ${held(tests).en}` : ""}`,
  zh: `${tests[0] ? `${held(tests).zh}的` : ""}${thingsOf(things).zh}`,
});

/** Sentences about things by the rows that they have. */
export const membershipMessages = {
  "says-memberships": ({ things, tests, count: number }: Tested & { count: number }) => {
    const who = whoOf({ things, tests });
    return number
      ? {
          en: `${countOfThings(number, things).en} ${number === 1 ? "has" : "have"} ${held(tests).en}.`,
          zh: `${who.zh}共${count(number)}${unitOf(things)}。`,
        }
      : { en: `There are no ${who.en}.`, zh: `不存在${who.zh}。` };
  },
  "says-membership-share": (params: Tested & { among: Membership[]; matching: number; total: number }) => {
    const { things, tests, among, matching, total } = params;
    const [who, share] = [whoOf({ things, tests: among }), percent(matching / total)];
    if (!total) return { en: `There are no ${who.en}.`, zh: `不存在${who.zh}。` };
    return {
      en: `${share} of ${who.en} ${among[0] ? "also " : ""}have ${held(tests).en} (${count(matching)} of ${count(total)}).`,
      zh: `${who.zh}中，${held(tests).zh}的占${share}（${count(matching)}/${count(total)}）。`,
    };
  },
  "says-members": ({ names }: { names: string[] }) => ({
    en: `${names[1] ? "They are" : "That is"} ${listOf(names, "en")}.`,
    zh: `${names[1] ? "分别是" : "即"}${listOf(names, "zh")}。`,
  }),
  "membership-of": (tested: Tested) => ({ en: `the ${whoOf(tested).en}`, zh: whoOf(tested).zh }),
  "membership-share": (tested: Tested) => ({ en: `share of ${whoOf(tested).en}`, zh: `${whoOf(tested).zh}占比` }),
  "membership-heading": ({ kind, what }: Omit<Membership, "has">) => ({
    en: `records ${{ value: "with", period: "in", condition: "where" }[kind]} ${en(what)}`,
    zh: `${zh(what)}的记录数`,
  }),
} satisfies MessageCatalogue;
