import type { z } from "zod";
import type { User } from "@/lib/accounts/access";
import { identify } from "@/lib/accounts/identify";
import { appError, badInput, parseInput } from "@/lib/base/errors";
import type { Locale } from "@/lib/present/locale";
import { msg } from "@/lib/present/messages";
import { requestLocale } from "@/lib/present/request-locale";
import { failureReply } from "./failure";
import { requestBytes } from "./request-bytes";

const MOST_JSON_MEGABYTES = 1;

type PublicContext<Params> = {
  request: Request;
  params: Params;
  locale: Locale;
  signal: AbortSignal;
  /** The JSON body, checked. An empty one is `{}`. */
  body<T>(schema: z.ZodType<T>): Promise<T>;
  /** The query string, checked. */
  query<T>(schema: z.ZodType<T>): T;
};
export type RouteContext<Params> = PublicContext<Params> & { user: User };

/** A handler returns a `Response`, or a value to send as JSON, or nothing for a 204. */
type Handler<Context> = (context: Context) => unknown;
type Route<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

async function readJson(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of requestBytes(request)) {
    size += chunk.length;
    if (size > MOST_JSON_MEGABYTES * 2 ** 20) {
      throw appError(413, msg("body-too-large", { megabytes: MOST_JSON_MEGABYTES }));
    }
    chunks.push(chunk);
  }
  try {
    return size === 0 ? {} : JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    throw badInput(msg("bad-json"));
  }
}

/** A route that needs no account. */
export function publicRoute<Params = object>(handler: Handler<PublicContext<Params>>): Route<Params> {
  return async (request, { params }) => {
    const locale = requestLocale(request.headers);
    try {
      const reply = await handler({
        request,
        params: await params,
        locale,
        signal: request.signal,
        body: async (schema) => parseInput(schema, await readJson(request)),
        query: (schema) => parseInput(schema, Object.fromEntries(new URL(request.url).searchParams)),
      });
      if (reply === undefined) return new Response(null, { status: 204 });
      return reply instanceof Response ? reply : Response.json(reply);
    } catch (error) {
      return failureReply(error, locale);
    }
  };
}

/** A route for any account. The handler still loads what it touches through a `require…` function. */
export function route<Params = object>(handler: Handler<RouteContext<Params>>): Route<Params> {
  return publicRoute<Params>(async (context) => {
    const user = await identify(context.request.headers);
    if (!user) throw appError(401, msg("sign-in-required"));
    return handler({ ...context, user });
  });
}

export function adminRoute<Params = object>(handler: Handler<RouteContext<Params>>): Route<Params> {
  return route<Params>((context) => {
    if (!context.user.admin) throw appError(403, msg("admin-only"));
    return handler(context);
  });
}
