import type { Synonym } from "@/lib/datasets/meanings";
import type { ToolCall } from "@/lib/tools/tool";
import type { Message } from "./messages";

/** A question to the user. It may hold stored values, so it never goes to the model. */
export type Choice = { prompt: Message; options: ChoiceOption[] };

/** A pick keeps `synonym`, then runs `calls`, or sends `reply`, or else repeats what raised the choice. */
export type ChoiceOption = { label: Message; synonym?: Synonym; calls?: ToolCall[]; reply?: string };
