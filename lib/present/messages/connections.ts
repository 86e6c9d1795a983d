import type { MessageCatalogue } from "./catalogue";

export const connectionMessages = {} satisfies MessageCatalogue;
