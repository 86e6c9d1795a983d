import { z } from "zod";
import { boardInput } from "@/lib/boards/review/request";

// Tools that act on the chat, not on the data.

export const ASK_USER = {
  name: "ask_user",
  description: "Let the user choose when the question has two readings.",
  input: z.object({
    question: z.string().min(1).max(1000),
    options: z.array(z.string().min(1).max(300)).min(2).max(10),
  }),
};

export const REPORT = {
  name: "report",
  description: "Offer this chat as a report to download.",
  input: z.object({}),
};

export const BOARD = {
  name: "board",
  description:
    "Make a board (exports as slides). No tiles: a whole review of one period. tiles: results such as r1. extend: add to the last board.",
  input: boardInput,
};

/** Their arguments are words for the user, so a figure in one does not vouch for itself. */
export const TAKES_PROSE = [ASK_USER.name, BOARD.name];

/** Offered only when the prompt has no room for the whole schema. */
export const FIND_COLUMNS = {
  name: "find_columns",
  description: "List more of the schema, best matches first.",
  input: z.object({ search: z.string().max(500).optional(), page: z.number().int().min(1).optional() }),
};
