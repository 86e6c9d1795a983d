import { type AppError, explain } from "@/lib/base/errors";
import type { Locale } from "@/lib/present/locale";
import { render } from "@/lib/present/messages";

export function failureBody({ detail, choice }: AppError, locale: Locale): object {
  const options = choice?.options.map(({ label, synonym, calls }) => ({
    label: render(label, locale),
    synonym,
    calls,
  }));
  return { error: { code: detail.code, message: render(detail, locale), options } };
}

export function failureReply(thrown: unknown, locale: Locale): Response {
  const error = explain(thrown);
  const { status, retryAfter } = error;
  const headers = retryAfter === undefined ? undefined : { "retry-after": String(retryAfter) };
  return Response.json(failureBody(error, locale), { status, headers });
}
