import { type AppError, appError } from "@/lib/base/errors";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import type { Address } from "./driver";

const FAILURES = {
  down: { status: 503, code: "warehouse-down" },
  "sign-in": { status: 422, code: "warehouse-sign-in" },
  changed: { status: 409, code: "warehouse-changed" },
  query: { status: 422, code: "query-failed" },
} as const;

/** It has no `cause`, since a driver's error could hold the password. */
export function warehouseFailure(kind: keyof typeof FAILURES, { password }: Address, reason: string): AppError {
  const { status, code } = FAILURES[kind];
  return appError(status, msg(code, { reason: hideSecret(reason, password) }));
}
