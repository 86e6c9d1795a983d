import { type AppError, appError, explain, isAppError } from "@/lib/base/errors";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import type { Endpoint } from "./endpoint";
import { isRecord, parseJson } from "./json";
import { PRESETS } from "./presets";

export type FaultKind =
  | "key"
  | "balance"
  | "filter"
  | "context"
  | "rate"
  | "busy"
  | "missing"
  | "no-tools"
  | "refused"
  | "unreachable"
  | "interrupted"
  | "redirect"
  | "garbled"
  | "too-long";

/** `said` is the provider's own explanation. A fault has no `cause`, since that could hold the key. */
export type Fault = AppError & { kind: FaultKind; said: string; waitSeconds?: number };

export function fault(kind: FaultKind, said = "", waitSeconds?: number): Fault {
  const detail = msg(`model-${kind}`, { said: said.slice(0, 300), waitSeconds });
  return Object.assign(appError(502, detail), { kind, said, waitSeconds });
}

export function isFault(error: unknown): error is Fault {
  return isAppError(error) && "kind" in error;
}

// In order: providers send an empty balance as a 429, and a full context as a 500.
const SIGNS: { kind: FaultKind; statuses?: number[]; words?: RegExp }[] = [
  {
    kind: "balance",
    statuses: [402],
    words: /^1113 |insufficient[_ ](quota|balance)|arrearage|overdue|credit balance|余额不足|欠费/i,
  },
  { kind: "filter", words: /^1301 |data_?inspection|content[_ ](filter|policy|exists risk)|敏感/i },
  {
    kind: "context",
    words:
      /^1261 |context[_ ](size|length|window)|(prompt|input) (is )?too long|range of input length|(tokens|characters)_too_long/i,
  },
  { kind: "key", statuses: [401, 403], words: /invalid[_ -]?(x-)?api[_ -]?key|authentication_error/i },
  { kind: "rate", statuses: [429], words: /^130[23] |rate[_ ]limit|throttl/i },
  { kind: "no-tools", words: /does not support tools|enable-auto-tool-choice|--jinja/i },
  { kind: "missing", statuses: [404, 405], words: /^1211 |model[_ ]not[_ ](found|exist)/i },
  {
    kind: "busy",
    statuses: [408, 500, 502, 503, 504, 520, 522, 524, 529],
    words: /overloaded|server_error|api_error/i,
  },
];

function waitSeconds(headers?: Headers): number | undefined {
  const after = headers?.get("retry-after");
  if (!after) return undefined;
  const seconds = Number.isNaN(Number(after)) ? (Date.parse(after) - Date.now()) / 1000 : Number(after);
  return seconds >= 0 ? seconds : undefined;
}

/** Reads an error body of any provider's shape. Without `response`, it came inside a 200. */
export function providerFault(endpoint: Endpoint, body: string, response?: Response): Fault {
  const parsed = parseJson(body);
  const error = isRecord(parsed) ? (parsed.error ?? parsed) : body;
  const fields = isRecord(error) ? error : { message: error };
  const message = fields.message ?? fields.msg ?? fields.error_msg ?? fields.detail ?? fields;
  const text = typeof message === "string" ? message : JSON.stringify(message);
  // A gateway's error page says nothing that its status does not.
  const said = hideSecret(/^\s*(<|$)/.test(text) ? `HTTP ${response?.status ?? 200}` : text, endpoint.apiKey);
  const code = String(fields.code ?? fields.error_code ?? "");
  const status = response?.status ?? Number(code);
  const sign = SIGNS.find(
    ({ statuses, words }) => statuses?.includes(status) || words?.test(`${code} ${fields.type ?? ""} ${said}`),
  );
  const kind = PRESETS[endpoint.provider].rateCodes?.includes(code) ? "rate" : sign?.kind;
  return fault(kind ?? "refused", said.trim(), waitSeconds(response?.headers));
}

/** Our own error, however deep the SDK has wrapped it. */
export function ownCause(error: unknown): AppError | undefined {
  if (isAppError(error)) return error;
  return error instanceof Error ? ownCause(error.cause) : undefined;
}

/** Whatever a model call threw or streamed as an error, as a plain message that never holds the key. */
export function modelFailure(error: unknown): AppError {
  return ownCause(error) ?? explain(error);
}
