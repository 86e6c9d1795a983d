import type { Meanings, Synonym } from "@/lib/datasets/meanings";
import type { ToolCall } from "@/lib/tools/tool";
import type { Message } from "./messages";

/** A question to the user. It may hold stored values, so it never goes to the model. */
export type Choice = { prompt: Message; options: ChoiceOption[] };

/** A change to the dataset that a question needs. Relations are added to those that it has. */
export type Prerequisite = { unpivot?: { table: string; year?: number }; meanings?: Partial<Meanings> };

/** A pick keeps `synonym` and provides `first`, then runs `calls`, or sends `reply`, or else repeats what raised the choice. */
export type ChoiceOption = {
  label: Message;
  synonym?: Synonym;
  first?: Prerequisite;
  calls?: ToolCall[];
  reply?: string;
  /** Becomes `calls`: the call that raised the choice, with a name spelled out. */
  rename?: { from: string; to: string };
};
