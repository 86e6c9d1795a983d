import type { Bilingual } from "../locale";

/** Message codes, each with the function that words it. Codes and parameters are stored, so they keep their meaning. */
export type MessageCatalogue = Record<string, (params: never) => Bilingual>;
