import type { MessageCatalogue } from "./catalogue";

export const sqlMessages = {} satisfies MessageCatalogue;
