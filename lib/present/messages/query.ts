import type { MessageCatalogue } from "./catalogue";

export const queryMessages = {} satisfies MessageCatalogue;
