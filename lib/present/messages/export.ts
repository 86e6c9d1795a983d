import type { MessageCatalogue } from "./catalogue";

export const exportMessages = {} satisfies MessageCatalogue;
