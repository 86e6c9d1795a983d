import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { identify } from "@/lib/accounts/identify";
import { CLIENT_HEADER } from "@/lib/accounts/rate-limits";
import { accountsOn, publicUrl } from "@/lib/base/address";
import { appError, badInput } from "@/lib/base/errors";
import { failureBody, failureReply } from "@/lib/http/failure";
import { msg } from "@/lib/present/messages";
import { requestLocale } from "@/lib/present/request-locale";
import { contentPolicy, foreignRequest } from "./guard";

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

// The API checks accounts itself; these hold nothing of anyone's.
const NEEDS_NO_SIGN_IN = /^\/(api\/|_next\/static\/|sign-in$|icon\.\w+$)/;

function webHeaders(request: IncomingMessage): Headers {
  return new Headers(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
}

function pathOf(request: IncomingMessage): string {
  try {
    return decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
  } catch {
    throw badInput(msg("bad-address"));
  }
}

function clientAddress(request: IncomingMessage): string {
  // Only the last entry is our proxy's own word.
  const forwarded = publicUrl() && request.headers["x-forwarded-for"]?.toString().split(",").at(-1)?.trim();
  return forwarded || request.socket.remoteAddress || "";
}

/** Next.js answers a method that a route lacks by itself, with an empty 405, and offers no hook for it. */
function explainWrongMethod(request: IncomingMessage, response: ServerResponse): void {
  const { writeHead, end } = response;
  response.writeHead = (...args: unknown[]) => {
    if (response.statusCode === 405) response.setHeader("content-type", "application/json");
    return Reflect.apply(writeHead, response, args);
  };
  response.end = (...args: unknown[]) => {
    if (response.statusCode !== 405) return Reflect.apply(end, response, args);
    const error = appError(405, msg("wrong-method", { method: String(request.method) }));
    return Reflect.apply(end, response, [JSON.stringify(failureBody(error, requestLocale(webHeaders(request))))]);
  };
}

/** Puts the checks and headers that every request needs in front of Next.js. */
export function guarded(serve: Listener, dev: boolean): Listener {
  return async (request, response) => {
    try {
      const policy = contentPolicy(randomUUID(), dev);
      response.setHeader("content-security-policy", policy);
      response.setHeader("x-content-type-options", "nosniff");
      response.setHeader("referrer-policy", "same-origin");
      const path = pathOf(request);
      const refusal = foreignRequest(path, request.headers);
      if (refusal) throw refusal;
      if (path.startsWith("/api/")) {
        response.setHeader("cache-control", "no-store");
        explainWrongMethod(request, response);
      }
      if (accountsOn() && !NEEDS_NO_SIGN_IN.test(path) && !(await identify(webHeaders(request)))) {
        response.writeHead(302, { location: `/sign-in?next=${encodeURIComponent(request.url ?? "/")}` }).end();
        return;
      }
      // Next.js takes the nonce for its own scripts from the request.
      request.headers["content-security-policy"] = policy;
      request.headers[CLIENT_HEADER] = clientAddress(request);
      await serve(request, response);
    } catch (error) {
      const reply = failureReply(error, requestLocale(webHeaders(request)));
      if (response.headersSent) response.destroy();
      else response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
    }
  };
}
