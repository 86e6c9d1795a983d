/** A request's body. What a refusal leaves unread is thrown away, or the connection's next request would wait behind it. */
export async function* requestBytes({ body }: Request): AsyncIterable<Uint8Array> {
  if (!body) return;
  try {
    yield* body.values({ preventCancel: true });
  } finally {
    body.pipeTo(new WritableStream()).catch(() => undefined);
  }
}
