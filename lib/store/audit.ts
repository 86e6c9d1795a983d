import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const AUDIT_KINDS = ["question", "request", "call", "pick", "approval", "outside", "export"] as const;

export const audit = sqliteTable("audit", {
  id: integer("id").primaryKey(),
  at: integer("at").notNull(),
  userId: text("user_id").notNull(),
  userName: text("user_name").notNull(),
  datasetId: text("dataset_id").notNull(),
  chatId: text("chat_id"),
  kind: text("kind", { enum: AUDIT_KINDS }).notNull(),
  author: text("author", { enum: ["user", "model", "planner", "verified"] }).notNull(),
  /** The tool, the model or the format of an export. */
  name: text("name"),
  /** The question, the arguments or the reply: the only field that may hold data. */
  text: text("text"),
  /** `ok`, a state such as `denied`, or an error's code. */
  outcome: text("outcome").notNull(),
  milliseconds: integer("milliseconds"),
  inputTokens: integer("input_tokens"),
  outputTokens: integer("output_tokens"),
});
