import { actionMessages } from "./actions";
import { loopMessages } from "./loop";
import { outsideMessages } from "./outside";

export const agentMessages = { ...actionMessages, ...loopMessages, ...outsideMessages };
