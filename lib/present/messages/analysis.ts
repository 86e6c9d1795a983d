import type { MessageCatalogue } from "./catalogue";

export const analysisMessages = {} satisfies MessageCatalogue;
