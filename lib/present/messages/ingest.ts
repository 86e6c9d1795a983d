import type { MessageCatalogue } from "./catalogue";

export const ingestMessages = {} satisfies MessageCatalogue;
