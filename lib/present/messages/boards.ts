import type { MessageCatalogue } from "./catalogue";

export const boardMessages = {} satisfies MessageCatalogue;
