import { z } from "zod";
import { rule } from "@/lib/base/input-problems";
import type { ChatAction } from "@/lib/present/chat-view";

const MOST_QUESTION_CHARACTERS = 8000;

const name = z.string().min(1).max(500);
const eventId = name;

export const chatIdSchema = z.string().regex(/^[0-9a-f]{20}$/, rule("must be 20 hex digits", "应为 20 位十六进制数字"));
export const questionSchema = z.string().trim().min(1).max(MOST_QUESTION_CHARACTERS);

export const actionSchema: z.ZodType<ChatAction> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ask"), text: questionSchema, suggested: z.boolean().optional(), tool: name.optional() }),
  z.object({ type: z.literal("retry"), turnId: name.optional() }),
  z.object({ type: z.literal("pick"), eventId, option: z.number().int().min(0) }),
  z.object({ type: z.literal("define"), eventId, word: name, table: name, column: name }),
  z.object({ type: z.literal("approve"), eventId, approved: z.boolean() }),
  z.object({ type: z.literal("mend"), eventId }),
  z.object({
    type: z.literal("run"),
    call: z.object({ tool: name, args: z.unknown().default({}) }),
    replaces: eventId.optional(),
  }),
]);
