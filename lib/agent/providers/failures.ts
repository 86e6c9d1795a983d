import { type AppError, appError, explain, isAppError } from "@/lib/base/errors";
import type { Unreached } from "@/lib/base/outbound";
import { hideSecret } from "@/lib/base/secrets";
import { msg } from "@/lib/present/messages";
import type { Server } from "./endpoint";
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

export function unreachable({ code, proxied }: Unreached): Fault {
  const detail = msg("model-unreachable", { said: code, proxied });
  return Object.assign(appError(502, detail), { kind: "unreachable" as const, said: code });
}

export function isFault(error: unknown): error is Fault {
  return isAppError(error) && "kind" in error;
}

// In order: providers send an empty balance as a 429, and a full context as a 500.
const SIGNS: { kind: FaultKind; statuses?: number[]; words?: RegExp }[] = [
  { kind: "refused", words: /only supported in \/?v1\/responses/ },
  {
    kind: "balance",
    statuses: [402],
    words: /^1113 |insufficient[_ ](quota|balance)|arrearage|overdue|credit balance|余额不足|欠费/i,
  },
  { kind: "filter", words: /^1301 |data_?inspection|content[_ ](filter|policy|exists risk)|requires moderation|敏感/i },
  {
    kind: "context",
    words:
      /^1261 |context[_ ](size|length|window)|(prompt|input) (is )?too long|range of input length|(tokens|characters)_too_long|input token count/i,
  },
  {
    kind: "key",
    statuses: [401, 403],
    words: /invalid[_ -]?(x-)?api[_ -]?key|api key not valid|authentication_error/i,
  },
  { kind: "rate", statuses: [429], words: /^130[23] |rate[_ ]limit|throttl/i },
  { kind: "no-tools", words: /does not support tools|that support tool use|enable-auto-tool-choice|--jinja/i },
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

/** The fields and the words of an error in any provider's shape. */
function readError(body: unknown): { fields: Record<string, unknown>; text: string } {
  // Gemini wraps its errors in a list.
  const [parsed] = [typeof body === "string" ? parseJson(body) : body].flat();
  const error = isRecord(parsed) ? (parsed.error ?? parsed) : body;
  const fields = isRecord(error) ? error : { message: error };
  const message = fields.message ?? fields.msg ?? fields.error_msg ?? fields.detail ?? fields;
  const text = typeof message === "string" ? message : JSON.stringify(message);
  // OpenRouter says only that its provider failed, and quotes that one's error here.
  const quoted = isRecord(fields.metadata) && fields.metadata.raw;
  return { fields, text: quoted ? `${text}: ${readError(quoted).text}` : text };
}

/** Without `response`, the error came inside a 200. */
export function providerFault(server: Server, body: string, response?: Response): Fault {
  const { fields, text } = readError(body);
  // A gateway's error page says nothing that its status does not.
  const said = hideSecret(/^\s*(<|$)/.test(text) ? `HTTP ${response?.status ?? 200}` : text, server.apiKey);
  const code = String(fields.code ?? fields.error_code ?? "");
  const status = response?.status ?? Number(code);
  const sign = SIGNS.find(
    ({ statuses, words }) => statuses?.includes(status) || words?.test(`${code} ${fields.type ?? ""} ${said}`),
  );
  const kind = PRESETS[server.provider].rateCodes?.includes(code) ? "rate" : sign?.kind;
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
