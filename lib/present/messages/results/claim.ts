import { formatCell } from "../../format";
import type { Bilingual } from "../../locale";
import { type Things, thingsOf } from "../../things";
import { type Message, render } from "../catalogue";

/** Filters that are short enough for the sentence itself: a period, some values, and rows such as current employees. */
export type Setting = { when?: Message; day?: boolean; values?: Message[]; among?: Things };
/** Results of earlier releases have their `population` in the sentence. */
export type Over = { population?: Message; setting?: Setting };

export const en = (message: Message): string => render(message, "en");

export const zh = (message: Message): string => render(message, "zh");

export const percent = (share: number): string =>
  formatCell(share, { type: "number", format: { style: "percent" } }, "en");

/** A share or a change as it is said: 35%, 4.2%. Close to all, it keeps the digits that tell it from all. */
export function wholePercent(share: number): string {
  const size = Math.abs(share);
  return percent(size >= 0.1 && (size < 0.99 || size > 1.01) ? Math.round(share * 100) / 100 : share);
}

/** " for East in 2017", to follow a figure's name, and "2017年East", to go before it. */
export function settingOf({ when, day, values = [], among }: Setting = {}): Bilingual {
  const rows = among && thingsOf(among);
  const parts = [
    values.length > 0 && ` for ${values.map(en).join(" / ")}`,
    rows && ` among ${rows.en}`,
    when && ` ${day ? "on" : "in"} ${en(when)}`,
  ];
  return {
    en: parts.filter(Boolean).join(""),
    zh: (when ? zh(when) : "") + values.map(zh).join(" / ") + (rows?.zh ?? ""),
  };
}

/** The opening of a Chinese sentence that compares rows within a setting. */
export function within(setting: Setting = {}): string {
  const { zh: words } = settingOf(setting);
  return words && `${words}${setting.values?.length || setting.among ? "中" : ""}，`;
}

/** Ends a claim. */
export function across(claim: Bilingual, { population }: Over, joint = ", across"): Bilingual {
  if (!population) return { en: `${claim.en}.`, zh: `${claim.zh}。` };
  const single = (population.params as { rows?: number } | undefined)?.rows === 1;
  return {
    en: `${claim.en}${single ? joint.replace("across", "in") : joint} ${en(population)}.`,
    zh: `在${zh(population)}中，${claim.zh}。`,
  };
}
