import type { Bilingual, Locale } from "../locale";

/** Message codes, each with the function that words it. Codes and parameters are stored, so they keep their meaning. */
export type MessageCatalogue = Record<string, (params: never) => Bilingual>;

/** A sentence as it is stored: a code and JSON parameters, so that it can be read in any language later. */
export type Message = { code: string; params?: unknown };

// A message may hold others, so catalogues need `render`, which therefore can't import them.
const known: MessageCatalogue = {};

export function enrol(catalogue: MessageCatalogue): void {
  Object.assign(known, catalogue);
}

export function render({ code, params }: Message, locale: Locale): string {
  return (known[code] as (params: unknown) => Bilingual)(params)[locale];
}
