import { planErrorMessages } from "./errors";
import { queryNoteMessages } from "./notes";
import { phraseMessages } from "./phrases";

export const queryMessages = { ...planErrorMessages, ...queryNoteMessages, ...phraseMessages };
