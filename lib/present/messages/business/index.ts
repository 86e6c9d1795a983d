import { breakdownMessages } from "./breakdown";
import { customerMessages } from "./customers";
import { reconcileMessages } from "./reconcile";
import { shareMessages } from "./shares";
import { spanMessages } from "./spans";
import { surveyMessages } from "./survey";
import { targetMessages } from "./targets";

export const businessMessages = {
  ...reconcileMessages,
  ...shareMessages,
  ...targetMessages,
  ...breakdownMessages,
  ...customerMessages,
  ...spanMessages,
  ...surveyMessages,
};
