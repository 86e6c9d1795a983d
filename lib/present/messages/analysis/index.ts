import { changeMessages } from "./change";
import { compareMessages } from "./compare";
import { correlationMessages } from "./correlation";
import { findingMessages } from "./findings";
import { forecastMessages } from "./forecast";
import { headingMessages } from "./headings";
import { profileMessages } from "./profile";

export const analysisMessages = {
  ...changeMessages,
  ...compareMessages,
  ...correlationMessages,
  ...findingMessages,
  ...forecastMessages,
  ...headingMessages,
  ...profileMessages,
};
