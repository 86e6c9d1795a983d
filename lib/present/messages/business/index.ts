import { reconcileMessages } from "./reconcile";
import { shareMessages } from "./shares";
import { targetMessages } from "./targets";
import { breakdownMessages } from "./breakdown";
import { customerMessages } from "./customers";
import { spanMessages } from "./spans";
import { surveyMessages } from "./survey";

export const businessMessages = {
...reconcileMessages, ...shareMessages, ...targetMessages,
  ...breakdownMessages,
  ...customerMessages,
  ...spanMessages,
  ...surveyMessages,
};
