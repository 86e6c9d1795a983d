import type { MessageCatalogue } from "./catalogue";

export const agentMessages = {} satisfies MessageCatalogue;
