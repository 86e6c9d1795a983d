import { isRecord, parseJson } from "./json";

export type TextCall = { toolName: string; input: string };

/** Begins the id of a call that came as text. */
export const TEXT_CALL = "text_";

// Where a call starts when the server has not parsed the model's own markup. Small models also parrot a tool's reply.
const MARKUP = /<(tool_call>|tools>|tool_response>|function=|[｜|]+DSML[｜|]|｜tool▁call)/;

function fromPairs(toolName: string, body: string, pair: RegExp): TextCall {
  // Values stay text here; the tool's schema says later which of them are JSON.
  const entries = [...body.matchAll(pair)].map(({ groups = {} }) => {
    const text = groups.value?.trim() ?? "";
    const isJson = groups.json !== undefined || /^[[{]/.test(text);
    return [groups.key, (isJson ? parseJson(text) : undefined) ?? text];
  });
  return { toolName, input: JSON.stringify(Object.fromEntries(entries)) };
}

function fromJson(value: unknown): TextCall[] {
  if (Array.isArray(value)) return value.flatMap(fromJson);
  if (!isRecord(value)) return [];
  if (typeof value.name !== "string") return fromJson(value.function ?? value.tool_calls);
  const args = value.arguments ?? value.parameters ?? {};
  return [{ toolName: value.name, input: typeof args === "string" ? args : JSON.stringify(args) }];
}

const PYTHON_WORDS: Record<string, string> = { True: "true", False: "false", None: "null" };

/** A chat template may show the tools as Python prints them, and the model then writes its calls that way. */
function parseLiteral(text: string): unknown {
  const asJson = (): string =>
    text.replace(/"(?:\\.|[^"\\])*"|'((?:\\.|[^'\\])*)'|\b(?:True|False|None)\b/g, (found, single?: string) =>
      single === undefined
        ? (PYTHON_WORDS[found] ?? found)
        : `"${single.replace(/\\.|"/g, (part) => ({ '"': '\\"', "\\'": "'" })[part] ?? part)}"`,
    );
  return parseJson(text) ?? parseJson(asJson());
}

/** One call, or one on each line. A model that has `closed` the tag has left out nothing, but perhaps its last brace. */
function fromTaggedJson(body: string, closed: boolean): TextCall[] {
  const parse = (text: string): unknown => parseLiteral(text) ?? (closed ? parseLiteral(`${text}}`) : undefined);
  const lines = (): unknown[] => body.trim().split("\n").map(parse);
  const calls = fromJson(parse(body) ?? (lines().includes(undefined) ? [] : lines()));
  // Broken JSON still becomes a call, so that the model hears of its mistake.
  return calls.length > 0
    ? calls
    : [{ toolName: body.match(/name["']:\s*["']([^"']+)/)?.[1] ?? "unnamed", input: body }];
}

const FORMATS: { call: RegExp; read(name: string, body: string, closed: boolean): TextCall | TextCall[] }[] = [
  // Qwen and Hermes, and SmolLM, which may use the tag that its tools were listed in
  {
    call: /<tool(?:_call|s)>\s*(?<body>[[{].*?)(?=(?<closer><\/?tool(?:_call|s)>)|$)/gs,
    read: (_, body, closed) => fromTaggedJson(body, closed),
  },
  // Qwen Coder
  {
    call: /<function=(?<name>[\w.-]+)>(?<body>.*?)<\/function>/gs,
    read: (name, body) =>
      isRecord(parseJson(body))
        ? { toolName: name, input: body }
        : fromPairs(name, body, /<parameter=(?<key>[^>]+)>(?<value>.*?)<\/parameter>/gs),
  },
  // GLM
  {
    call: /<tool_call>\s*(?<name>[\w.-]+)(?<body>.*?)<\/tool_call>/gs,
    read: (name, body) =>
      fromPairs(name, body, /<arg_key>(?<key>.*?)<\/arg_key>\s*<arg_value>(?<value>.*?)<\/arg_value>/gs),
  },
  // DeepSeek V3.2 and later
  {
    call: /DSML[｜|]+invoke name="(?<name>[^"]+)"\s*(?:\/>|>(?<body>.*?)<\/[｜|]+DSML[｜|]+invoke>)/gs,
    read: (name, body) =>
      isRecord(parseJson(body))
        ? { toolName: name, input: body }
        : fromPairs(
            name,
            body,
            /parameter name="(?<key>[^"]+)"(?<json> string="false")?[^>]*>(?<value>.*?)<\/[｜|]+DSML/gs,
          ),
  },
  // DeepSeek V3 and V3.1
  {
    call: /<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?(?<name>[\w.-]+)(?:<｜tool▁sep｜>)?(?<body>.*?)<｜tool▁call▁end｜>/gs,
    read: (name, body) => ({ toolName: name, input: unfenced(body) }),
  },
];

function unfenced(text: string): string {
  return text.trim().replace(/^```\w*|```$/g, "");
}

/** Finds calls that came as text. Bare JSON counts only when it is the whole reply and names offered tools. */
export function splitTextCalls(text: string, toolNames: string[]): { prose: string; calls: TextCall[] } {
  const start = text.search(MARKUP);
  if (start < 0) {
    const calls = fromJson(parseLiteral(unfenced(text)));
    const real = calls.length > 0 && calls.every(({ toolName }) => toolNames.includes(toolName));
    return real ? { prose: "", calls } : { prose: text, calls: [] };
  }
  const calls = FORMATS.flatMap(({ call, read }) =>
    [...text.matchAll(call)].flatMap(({ groups }) => read(groups?.name ?? "", groups?.body ?? "", !!groups?.closer)),
  );
  return { prose: text.slice(0, start).trimEnd(), calls };
}
