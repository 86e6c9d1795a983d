import { breakdownMessages } from "./breakdown";
import { customerMessages } from "./customers";
import { spanMessages } from "./spans";
import { surveyMessages } from "./survey";

export const businessMessages = {
  ...breakdownMessages,
  ...customerMessages,
  ...spanMessages,
  ...surveyMessages,
};
