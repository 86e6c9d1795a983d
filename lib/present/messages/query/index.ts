import { planErrorMessages } from "./errors";
import { formulaMessages } from "./formulas";
import { queryNoteMessages } from "./notes";
import { phraseMessages } from "./phrases";

export const queryMessages = { ...planErrorMessages, ...formulaMessages, ...queryNoteMessages, ...phraseMessages };
