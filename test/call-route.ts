/** Calls a route handler in process, as the server would. A plain object as `body` is sent as JSON. */
export async function callRoute(handler, { path = "/", params = {}, body = undefined, headers = {} } = {}) {
  const raw = typeof body === "string" || body instanceof Uint8Array;
  const request = new Request(`http://127.0.0.1${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers,
    body: raw ? body : JSON.stringify(body),
  });
  return handler(request, { params: Promise.resolve(params) });
}
