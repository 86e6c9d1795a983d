import { type AppError, appError } from "@/lib/base/errors";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import type { LinkFault, TlsFault } from "@/lib/present/messages/connections";
import type { Address } from "./driver";

// None of these has a `cause`, since a driver's error could hold the password.

const REFUSALS = {
  down: { status: 503, code: "warehouse-down" },
  "sign-in": { status: 422, code: "warehouse-sign-in" },
  changed: { status: 409, code: "warehouse-changed" },
  query: { status: 422, code: "query-failed" },
} as const;
export type Refusal = keyof typeof REFUSALS;

/** A failure that the server explained. `reason` is its own text, never a library's. */
export function refusal(kind: Refusal, { password }: Address, reason: string): AppError {
  const { status, code } = REFUSALS[kind];
  return appError(status, msg(code, { reason: hideSecret(reason, password) }));
}

export function linkFailure(fault: LinkFault): AppError {
  return appError(503, msg("warehouse-down", { fault }));
}

export function tlsFailure(fault: TlsFault): AppError {
  return appError(422, msg("warehouse-tls", { fault }));
}

// The libraries pass on Node's errors, some with the code and some with the text alone.
const TLS_FAULTS: [TlsFault, RegExp][] = [
  ["other-name", /ALTNAME|altnames/],
  ["expired", /certificate (has expired|is not yet valid)/],
  ["untrusted", /self.signed|unable to (verify|get)|CERT_/i],
  ["not-offered", /wrong version number|packet length too long|does not support (SSL|secure)/],
];
const LINK_FAULTS: [LinkFault, RegExp][] = [
  ["refused", /ECONNREFUSED/],
  ["unknown-host", /ENOTFOUND|EAI_/],
  ["silent", /time(d ?)?out|UNREACH/i],
  ["dropped", /ECONNRESET|EPIPE|UND_ERR_SOCKET|CONNECTION_LOST|terminated|closed|not queryable/i],
];

function textOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return `${(error as NodeJS.ErrnoException).code} ${error.message} ${textOf(error.cause)}`;
}

export function linkFault(error: unknown): LinkFault {
  return LINK_FAULTS.find(([, pattern]) => pattern.test(textOf(error)))?.[0] ?? "foreign";
}

/** A library's error, in our words. */
export function transportFailure(error: unknown): AppError {
  const tls = TLS_FAULTS.find(([, pattern]) => pattern.test(textOf(error)))?.[0];
  return tls ? tlsFailure(tls) : linkFailure(linkFault(error));
}
