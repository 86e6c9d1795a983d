import { processState } from "@/lib/base/process-state";
import type { Endpoint } from "./endpoint";
import { type Api, PRESETS } from "./presets";

/** How a model takes its requests: what the preset says, corrected by what the server has refused. */
export type Habits = { api: Api; fields: Record<string, unknown>; without: string[] };

function learned(): Map<string, Habits> {
  return processState("model-habits", () => new Map());
}

export function keyOf({ provider, baseUrl, model }: Endpoint): string {
  return `${provider} ${baseUrl} ${model}`;
}

export function habitsOf(endpoint: Endpoint): Habits {
  const { api = "chat", fields = {}, without = [] } = PRESETS[endpoint.provider];
  return learned().get(keyOf(endpoint)) ?? { api, fields, without };
}

/** Only for habits that got a reply, so that a wrong guess is not kept. */
export function rememberHabits(endpoint: Endpoint, habits: Habits): void {
  learned().set(keyOf(endpoint), habits);
}

/** OpenAI's newer models take tools with their reasoning off, or only through the Responses API. */
function towardsResponses(habits: Habits, said: string): Habits {
  return said.includes("reasoning_effort") && !("reasoning_effort" in habits.fields)
    ? { ...habits, fields: { ...habits.fields, reasoning_effort: "none" } }
    : { ...habits, api: "responses" };
}

/** The habits to try after a refusal, if any are left. */
export function concede(habits: Habits, said: string): Habits | undefined {
  if (habits.api === "chat" && said.includes("v1/responses")) return towardsResponses(habits, said);
  const stillSent = (field: string): boolean => !habits.without.includes(field);
  const added = habits.api === "chat" ? Object.keys(habits.fields).filter(stillSent) : [];
  const optional = ["stream_options", "temperature", ...added];
  // One server demands reasoning in the history and another forbids it, and both name the field.
  if (/unsupported|not (supported|permitted|allowed)|unknown|unrecognized|extra/i.test(said)) {
    optional.push("reasoning_content");
  }
  const named = optional.filter((field) => said.includes(field) && stillSent(field));
  // A refusal may describe a field, in any language, and never name it.
  const dropped = named.length > 0 ? named : added;
  return dropped.length > 0 ? { ...habits, without: [...habits.without, ...dropped] } : undefined;
}
