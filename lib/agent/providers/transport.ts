import { appError } from "@/lib/base/errors";
import { hideSecret } from "@/lib/base/secrets";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";
import type { Endpoint } from "./endpoint";
import { mendEvents } from "./events";
import { fault, providerFault } from "./failures";
import { PRESETS } from "./presets";

export type Transport = { fetch: typeof fetch; close(): void };

function unreachable(endpoint: Endpoint, error: Error): Error {
  const cause: NodeJS.ErrnoException = error.cause instanceof Error ? error.cause : error;
  return fault("unreachable", hideSecret(cause.code ?? cause.message, endpoint.apiKey));
}

/** The `fetch` of one attempt: it follows no redirect, ends when the model falls silent, and throws our faults. */
export function openTransport(endpoint: Endpoint, onRequest: (body: string) => void, signal?: AbortSignal): Transport {
  const seconds = numberSetting("ASKFRAME_MODEL_SECONDS", PRESETS[endpoint.provider].place === "local" ? 180 : 60);
  const attempt = new AbortController();
  const silence = setTimeout(() => attempt.abort(appError(504, msg("model-stalled", { seconds }))), seconds * 1000);
  const stop = (): void => attempt.abort(signal?.reason);
  signal?.addEventListener("abort", stop);

  return {
    async fetch(url, init) {
      signal?.throwIfAborted();
      onRequest(String(init?.body));
      const response = await fetch(url, { ...init, redirect: "manual", signal: attempt.signal }).catch((error) => {
        throw attempt.signal.aborted ? attempt.signal.reason : unreachable(endpoint, error);
      });
      if (response.status >= 300 && response.status < 400) throw fault("redirect");
      if (!response.ok) throw providerFault(endpoint, await response.text(), response);
      const events = response.body
        ?.pipeThrough(new TextDecoderStream())
        .pipeThrough(mendEvents(endpoint, () => silence.refresh()))
        .pipeThrough(new TextEncoderStream());
      return new Response(events ?? "");
    },
    close() {
      clearTimeout(silence);
      signal?.removeEventListener("abort", stop);
      attempt.abort();
    },
  };
}
