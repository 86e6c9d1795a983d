import type { MessageCatalogue } from "./catalogue";

export const meaningMessages = {} satisfies MessageCatalogue;
