import type { MessageCatalogue } from "./catalogue";

export const plannerMessages = {} satisfies MessageCatalogue;
