import { formatCell } from "../../format";
import type { Bilingual } from "../../locale";
import { type Message, render } from "..";

export type Over = { population?: Message };

export const en = (message: Message): string => render(message, "en");

export const zh = (message: Message): string => render(message, "zh");

export const percent = (share: number): string =>
  formatCell(share, { type: "number", format: { style: "percent" } }, "en");

/** Ends a claim with the rows that it is about. */
export function across(claim: Bilingual, { population }: Over, joint = ", across"): Bilingual {
  if (!population) return { en: `${claim.en}.`, zh: `${claim.zh}。` };
  const single = (population.params as { rows?: number } | undefined)?.rows === 1;
  return {
    en: `${claim.en}${single ? joint.replace("across", "in") : joint} ${en(population)}.`,
    zh: `在${zh(population)}中，${claim.zh}。`,
  };
}
