import { setTimeout as sleep } from "node:timers/promises";
import type {
  LanguageModelV3CallOptions as CallOptions,
  LanguageModelV3,
  LanguageModelV3StreamPart as Part,
} from "@ai-sdk/provider";
import type { AppError } from "@/lib/base/errors";
import type { Endpoint } from "./endpoint";
import { type FaultKind, fault, isFault, ownCause } from "./failures";
import { fitToolChoice, isForced } from "./forcing";
import { concede, habitsOf, rememberHabits } from "./habits";
import { PRESETS } from "./presets";
import { cleanReply } from "./reply";
import { sdkStream } from "./sdk-model";
import { afterSignatureRefusal } from "./signatures";
import { openTransport } from "./transport";

const PASSING: FaultKind[] = ["rate", "busy", "unreachable", "interrupted"];
const BACKOFF_SECONDS = [0.5, 1, 2];
const LONGEST_WAIT_SECONDS = 30;

/** The SDK's own errors quote the response, and so perhaps the key: only their kind is kept. */
function asFailure(error: unknown): AppError {
  const unreadable = error instanceof Error && /TypeValidation|JSONParse/.test(error.name);
  return ownCause(error) ?? fault(unreadable ? "garbled" : "interrupted");
}

/** Undefined when another try is pointless. */
function secondsToWait(failure: AppError, retries: number): number | undefined {
  const backoff = BACKOFF_SECONDS[retries];
  if (!isFault(failure) || !PASSING.includes(failure.kind) || backoff === undefined) return undefined;
  const seconds = failure.waitSeconds ?? backoff * (1 + Math.random() / 4);
  return seconds <= LONGEST_WAIT_SECONDS ? seconds : undefined;
}

async function* steadyReply(
  endpoint: Endpoint,
  options: CallOptions,
  onRequest: (body: string) => void,
): AsyncGenerator<Part> {
  const { abortSignal: signal } = options;
  let { forcing } = PRESETS[endpoint.provider];
  let habits = habitsOf(endpoint);
  let { prompt } = options;
  let reminded = false;
  let retries = 0;
  yield { type: "stream-start", warnings: [] };
  for (;;) {
    const transport = openTransport(endpoint, onRequest, signal);
    let begun = false;
    let failure: AppError;
    try {
      const fitted = fitToolChoice({ ...options, prompt }, forcing);
      const { stream } = await sdkStream({ endpoint, habits, send: transport.fetch, options: fitted });
      for await (const part of cleanReply(stream, options, endpoint)) {
        begun = true;
        yield part;
      }
      return rememberHabits(endpoint, habits);
    } catch (error) {
      signal?.throwIfAborted();
      failure = asFailure(error);
    } finally {
      transport.close();
    }
    if (begun) throw failure;
    const refusal = isFault(failure) && failure.kind === "refused" ? failure.said : undefined;
    const choiceRefused = refusal !== undefined && (isForced(options) || options.toolChoice?.type === "none");
    const unsigned = refusal && prompt === options.prompt && afterSignatureRefusal(prompt, refusal);
    const conceded = refusal && concede(habits, refusal);
    if (choiceRefused && forcing !== "nothing") forcing = "nothing";
    else if (failure.detail.code === "model-made-no-call" && !reminded) [forcing, reminded] = ["nothing", true];
    else if (unsigned) prompt = unsigned;
    else if (conceded) habits = conceded;
    else {
      const seconds = secondsToWait(failure, retries++);
      if (seconds === undefined) throw failure;
      await sleep(seconds * 1000, undefined, { signal });
    }
  }
}

/** A model that behaves alike on every provider. A failure is an `error` part that holds an `AppError`. */
export function steadyModel(endpoint: Endpoint, onRequest: (body: string) => void): LanguageModelV3 {
  return {
    specificationVersion: "v3",
    provider: endpoint.provider,
    modelId: endpoint.model,
    supportedUrls: {},
    doGenerate: () => Promise.reject(new Error("Models are always streamed: some refuse tools otherwise.")),
    async doStream(options) {
      const parts = steadyReply(endpoint, options, onRequest);
      const stream = new ReadableStream<Part>({
        async pull(output) {
          const next = await parts.next().catch((error) => {
            if (options.abortSignal?.aborted) throw error;
            return { done: false, value: { type: "error", error } } as const;
          });
          if (next.done) output.close();
          else output.enqueue(next.value);
        },
        cancel: () => void parts.return(undefined),
      });
      return { stream };
    },
  };
}
