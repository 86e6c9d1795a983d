import type { MessageCatalogue } from "./catalogue";

export const resultMessages = {} satisfies MessageCatalogue;
