import { appError } from "@/lib/base/errors";
import { outboundFetch, unreached } from "@/lib/base/outbound";
import { numberSetting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";
import type { Endpoint, Server } from "./endpoint";
import { mendEvents } from "./events";
import { fault, providerFault, unreachable } from "./failures";
import { PRESETS } from "./presets";

export type Transport = { fetch: typeof fetch; close(): void };

/** A reply of success; any other is thrown as one of our faults. No redirect is followed, since the key would go too. */
export async function askServer(server: Server, url: string, init: RequestInit): Promise<Response> {
  const response = await outboundFetch(url, { ...init, redirect: "manual" }).catch((error) => {
    throw init.signal?.aborted ? init.signal.reason : unreachable(unreached(url, error));
  });
  if (response.status >= 300 && response.status < 400) throw fault("redirect");
  if (!response.ok) throw providerFault(server, await response.text(), response);
  return response;
}

/** The `fetch` of one attempt, which ends when the model falls silent. */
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
      const response = await askServer(endpoint, String(url), { ...init, signal: attempt.signal });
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
