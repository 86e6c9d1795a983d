import { explain } from "@/lib/base/errors";
import type { Locale } from "@/lib/present/locale";
import { render } from "@/lib/present/messages";

export function failureReply(thrown: unknown, locale: Locale): Response {
  const { status, detail, choice, retryAfter } = explain(thrown);
  const options = choice?.options.map(({ label, synonym, calls }) => ({
    label: render(label, locale),
    synonym,
    calls,
  }));
  const headers = retryAfter === undefined ? undefined : { "retry-after": String(retryAfter) };
  return Response.json({ error: { code: detail.code, message: render(detail, locale), options } }, { status, headers });
}
