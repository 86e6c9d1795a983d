import { createUIMessageStreamResponse } from "ai";
import { explain } from "@/lib/base/errors";
import { toNote } from "@/lib/present/messages";
import { requestLocale } from "@/lib/present/request-locale";
import { type ActionRequest, act, type Chunk } from "./act";

/** The response starts with the first chunk, so that an action that is refused still gets its own status. */
export function streamAction(request: ActionRequest): Promise<Response> {
  const dropped = new AbortController();
  let started = false;
  return new Promise((resolve, reject) => {
    const stream = new ReadableStream<Chunk>({
      cancel: () => dropped.abort(),
      start(controller) {
        const send = (chunk: Chunk): void => {
          if (!dropped.signal.aborted) controller.enqueue(chunk);
          if (!started)
            resolve(createUIMessageStreamResponse({ stream, headers: { "cache-control": "no-cache, no-transform" } }));
          started = true;
        };
        const fail = (thrown: unknown): void => {
          const error = explain(thrown);
          const data = toNote(error.detail, requestLocale(request.headers));
          if (started) send({ type: "data-failure", id: "failure", data });
          else reject(error);
        };
        void act({ ...request, signal: AbortSignal.any([request.signal, dropped.signal]) }, send)
          .catch(fail)
          .then(() => dropped.signal.aborted || controller.close());
      },
    });
  });
}
