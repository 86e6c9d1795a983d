import { processState } from "@/lib/base/process-state";
import type { Endpoint } from "./endpoint";
import { keyOf } from "./habits";
import { PRESETS } from "./presets";

/** `shrink` takes a model for small from now on, and says whether that is a change. */
export type ContextSize = { isRoomy(): boolean; shrink(): boolean };

/** Longer than the placeholders that people give to servers which need no key, such as `ollama` and `not-needed`. */
const SHORTEST_ISSUED_KEY = 16;

/**
 * A hosted service has a large context. So, as a rule, has an unknown server that issues keys, even on this machine,
 * where it is a gateway. One that turns out not to is remembered until a restart.
 */
export function contextSizeOf(endpoint: Endpoint): ContextSize {
  const { place } = PRESETS[endpoint.provider];
  const small = processState("small-contexts", () => new Set<string>());
  const mayBeHosted = place === "any" && (endpoint.apiKey?.length ?? 0) >= SHORTEST_ISSUED_KEY;
  const isGuessed = (): boolean => mayBeHosted && !small.has(keyOf(endpoint));
  return {
    isRoomy: () => place === "hosted" || isGuessed(),
    shrink: () => isGuessed() && Boolean(small.add(keyOf(endpoint))),
  };
}
