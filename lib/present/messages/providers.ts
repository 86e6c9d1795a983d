import type { MessageCatalogue } from "./catalogue";

export const providerMessages = {} satisfies MessageCatalogue;
