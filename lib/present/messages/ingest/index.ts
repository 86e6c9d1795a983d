import type { MessageCatalogue } from "../catalogue";
import { assumptionMessages } from "./assumptions";
import { layoutMessages } from "./layout";
import { refusalMessages } from "./refusals";
import { reshapeMessages } from "./reshape";

export const ingestMessages = {
  ...assumptionMessages,
  ...layoutMessages,
  ...refusalMessages,
  ...reshapeMessages,
} satisfies MessageCatalogue;
