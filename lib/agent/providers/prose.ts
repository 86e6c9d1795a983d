import type { LanguageModelV3StreamPart as Part } from "@ai-sdk/provider";
import { processState } from "@/lib/base/process-state";
import { hideSecret } from "@/lib/base/secrets";
import type { Endpoint } from "./endpoint";

const CLOSER = /<\/think(?:ing)?>/;
const HOLD_MILLISECONDS = 300;

/** Adds a `raw` part once the first words have waited long enough to be shown. */
export function withHoldEnd(parts: ReadableStream<Part>): ReadableStream<Part> {
  let holding = false;
  const marker = new TransformStream<Part, Part>({
    transform(part, output) {
      output.enqueue(part);
      if (part.type !== "text-delta" || holding) return;
      holding = true;
      setTimeout(() => {
        try {
          output.enqueue({ type: "raw", rawValue: undefined });
        } catch {
          // The reply has ended meanwhile.
        }
      }, HOLD_MILLISECONDS);
    },
  });
  return parts.pipeThrough(marker);
}

function withoutKeyStart(text: string, key = ""): string {
  for (let length = key.length - 1; length > 0; length--) {
    if (text.endsWith(key.slice(0, length))) return text.slice(0, -length);
  }
  return text;
}

export type Prose = {
  add(text: string): void;
  /** The start of an unfinished reply that can't turn out to be markup, a call, or half of the key. */
  settled(): string;
  /** All that was written, but for thinking. */
  end(): string;
  /** The parts that bring the reader's text up to `prose`. A second `text-start` takes back what was shown. */
  show(prose: string): Part[];
  close(): Part[];
};

/**
 * A reply's text. Some chat templates open the thinking themselves, so that only its closer is in the reply: a model
 * that did so last time is not shown before that closer.
 */
export function newProse({ baseUrl, model, apiKey }: Endpoint): Prose {
  const habit = processState(`thinks-first ${baseUrl} ${model}`, () => ({ thinksFirst: false }));
  let written = "";
  let shown: string | undefined;
  const visible = (): string => (written.split(CLOSER).at(-1) ?? "").replace(/<think(ing)?>.*/s, "").trimStart();
  const close = (): Part[] => (shown === undefined ? [] : [{ type: "text-end", id: "text" }]);
  return {
    close,
    add(text) {
      written += text;
    },
    settled() {
      if (habit.thinksFirst && !CLOSER.test(written)) return "";
      return withoutKeyStart(hideSecret(visible().split(/[<{[`]/, 1)[0] ?? "", apiKey), apiKey).trimEnd();
    },
    end() {
      habit.thinksFirst = CLOSER.test(written) && !written.includes("<think");
      return visible();
    },
    show(prose) {
      const safe = hideSecret(prose, apiKey);
      if (safe === (shown ?? "")) return [];
      const kept = shown !== undefined && safe.startsWith(shown) ? shown.length : undefined;
      const opening: Part[] = kept === undefined ? [...close(), { type: "text-start", id: "text" }] : [];
      shown = safe;
      return [...opening, { type: "text-delta", id: "text", delta: safe.slice(kept) }];
    },
  };
}
