import type { LanguageModelV3CallOptions as CallOptions, LanguageModelV3StreamResult } from "@ai-sdk/provider";
import { chatModel } from "./chat-completions";
import type { Endpoint } from "./endpoint";
import type { Habits } from "./habits";
import type { Api } from "./presets";

type Request = { endpoint: Endpoint; habits: Habits; send: typeof fetch; options: CallOptions };

function settingsOf({ endpoint, send }: Request): { baseURL: string; apiKey: string; fetch: typeof fetch } {
  // Left undefined, a package would take a key from the environment, whatever the address.
  return { baseURL: endpoint.baseUrl, apiKey: endpoint.apiKey ?? "", fetch: send };
}

/** The package writes schemas as OpenAPI, which has no open objects: Gemini would fill each with `{}`. */
function withJsonSchemas({ send, options }: Request): typeof fetch {
  const functionDeclarations = options.tools?.flatMap((tool) =>
    tool.type === "function"
      ? { name: tool.name, description: tool.description, parametersJsonSchema: tool.inputSchema }
      : [],
  );
  return (url, init) => {
    const body = JSON.parse(String(init?.body));
    return send(url, { ...init, body: JSON.stringify({ ...body, tools: body.tools && [{ functionDeclarations }] }) });
  };
}

// A package is loaded when it is first needed.
const STREAMS: Record<Api, (request: Request) => Promise<LanguageModelV3StreamResult>> = {
  chat: async ({ endpoint, habits, send, options }) => chatModel(endpoint, habits, send).doStream(options),
  async anthropic(request) {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic(settingsOf(request))(request.endpoint.model).doStream(request.options);
  },
  async google(request) {
    const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
    const google = createGoogleGenerativeAI({ ...settingsOf(request), fetch: withJsonSchemas(request) });
    return google(request.endpoint.model).doStream(request.options);
  },
  async responses(request) {
    const { createOpenAI } = await import("@ai-sdk/openai");
    const { endpoint, options } = request;
    return createOpenAI(settingsOf(request))
      .responses(endpoint.model)
      .doStream({
        ...options,
        // Unless told otherwise, this API makes every argument required, and keeps the chat on its servers.
        tools: options.tools?.map((tool) => ({ ...tool, strict: false })),
        // Only reasoning models are sent here, and a deployment's name need not show that.
        providerOptions: { openai: { store: false, forceReasoning: true } },
      });
  },
};

/** One request, through the package that speaks the model's API. */
export function sdkStream(request: Request): Promise<LanguageModelV3StreamResult> {
  const { habits, options } = request;
  const temperature = habits.without.includes("temperature") ? undefined : options.temperature;
  return STREAMS[habits.api]({ ...request, options: { ...options, temperature } });
}
