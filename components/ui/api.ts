import { useState } from "react";
import useSWR, { mutate, type SWRResponse } from "swr";
import { asLocale } from "@/lib/present/locale";
import { uiText } from "./text";

/** A failed request, already worded for the user. */
export type ApiError = Error & { code: string; options?: unknown[] };

export function unreachable(): ApiError {
  const message = uiText.unreachable[asLocale(document.documentElement.lang) ?? "en"];
  return Object.assign(new Error(message), { code: "unreachable" });
}

/** Our own errors are plain ones, already worded. A browser's or a library's has a name of its own. */
export function wordsOf(error: unknown): string {
  if (error instanceof Error && error.name === "Error") return error.message;
  console.error(error);
  return uiText.pageFailed[asLocale(document.documentElement.lang) ?? "en"];
}

function goToSignIn(): void {
  const { pathname, search } = location;
  if (pathname !== "/sign-in") location.assign(`/sign-in?next=${encodeURIComponent(pathname + search)}`);
}

export function errorFromBody(body: string): ApiError {
  try {
    const { error } = JSON.parse(body);
    if (error.code === "sign-in-required") goToSignIn();
    return Object.assign(new Error(error.message), error);
  } catch {
    // Not our server's answer: a proxy's, or none.
    return unreachable();
  }
}

/** A reply of success; any other is thrown. */
export async function request(path: string, method = "GET", body?: unknown): Promise<Response> {
  const json =
    body === undefined ? {} : { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...json }).catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw errorFromBody(await response.text());
  return response;
}

export async function api<T = void>(path: string, method?: string, body?: unknown): Promise<T> {
  const response = await request(path, method, body);
  return response.status === 204 ? (undefined as T) : response.json().catch(() => Promise.reject(unreachable()));
}

/** Reads a path, shared between components; nothing is read while `path` is null. */
export function useApi<T>(
  path: string | null,
  options?: { keepPreviousData?: boolean; revalidateIfStale?: boolean },
): SWRResponse<T, ApiError> {
  return useSWR<T, ApiError>(path, (key: string) => api<T>(key), {
    revalidateOnFocus: false,
    shouldRetryOnError: false,
    // Long enough to share one request within a page, too short to carry an old reply to the next.
    dedupingInterval: 100,
    ...options,
  });
}

/** Reads again whatever is shown of the paths that start with `prefix`. */
export function refresh(prefix: string): Promise<unknown> {
  return mutate((key) => typeof key === "string" && key.startsWith(prefix));
}

export type Action = { run(work: () => Promise<unknown>): Promise<void>; busy: boolean; error?: string };

/** The busy and failed states of a button or form. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  async function run(work: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: wordsOf(error) });
    }
  }
  return { ...state, run };
}
