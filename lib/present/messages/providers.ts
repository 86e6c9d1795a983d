import type { Bilingual } from "../locale";
import type { MessageCatalogue } from "./catalogue";
import { notReached } from "./network";

type Reported = { said: string; waitSeconds?: number };

/** Our sentence, then the wait that the provider asked for and its own words. */
function reported(en: string, zh: string): (params: Reported) => Bilingual {
  return ({ said, waitSeconds = 0 }) => {
    const wait = Math.ceil(waitSeconds);
    return {
      en: `${en}${wait > 1 ? ` It asks for a wait of ${wait} seconds.` : ""}${said && ` (Provider: ${said})`}`,
      zh: `${zh}${wait > 1 ? `服务商要求等待 ${wait} 秒。` : ""}${said && `（服务商返回：${said}）`}`,
    };
  };
}

export const providerMessages = {
  "model-key": reported(
    "The model's provider rejected the API key. Check the key, and that it may use this model, in Settings.",
    "模型服务商拒绝了 API 密钥。请在“设置”中检查密钥，并确认它有权使用该模型。",
  ),
  "model-balance": reported(
    "The account with the model's provider has no balance or quota left. Top it up, or choose another model in Settings.",
    "模型服务商账户的余额或额度已用完。请充值，或在“设置”中换一个模型。",
  ),
  "model-filter": reported(
    "The provider's content filter blocked the question or the reply. Try other words.",
    "问题或回复被服务商的内容审核拦截，请换一种说法。",
  ),
  "model-context": reported(
    "This chat is too long for the model's context window. Start a new chat, or give the model a larger context.",
    "对话已超出模型的上下文长度。请新建对话，或调大模型的上下文。",
  ),
  "model-rate": reported(
    "The model's provider is limiting requests (rate limit). Try again shortly.",
    "请求过于频繁，已被模型服务商限流，请稍后重试。",
  ),
  "model-busy": reported(
    "The model's server is overloaded or failing. Try again shortly.",
    "模型服务繁忙或出现故障，请稍后重试。",
  ),
  "model-missing": reported(
    "The server has no such model or address. The model may have been retired: pick one of the server's in Settings. Or check the base URL, which often ends in /v1.",
    "服务器上没有该模型或地址。该模型可能已下线，请在“设置”中从服务器的模型列表里选一个，或检查接口地址（通常以 /v1 结尾）。",
  ),
  "model-no-tools": reported(
    "This model or server is not set up for tool calls. Choose a model that supports them, or turn them on in the server.",
    "该模型或服务未启用工具调用。请换用支持工具调用的模型，或在服务端开启。",
  ),
  "model-refused": reported("The model's provider reported an error.", "模型服务商返回了错误。"),
  "model-unreachable": ({ said, proxied }: Reported & { proxied?: boolean }) => {
    const { en, zh } = notReached(
      { en: "The model's server can't be reached.", zh: "无法连接模型服务。" },
      said,
      proxied,
    );
    return {
      en: `${en} Check that the server is running, and its base URL in Settings.`,
      zh: `${zh}请确认服务已启动，并在“设置”中检查接口地址。`,
    };
  },
  "model-no-list": () => ({
    en: "This server gave no list of its models. Type the model's name, or check the base URL, which often ends in /v1.",
    zh: "该服务器没有提供模型列表。请手动填写模型名称，或检查接口地址（通常以 /v1 结尾）。",
  }),
  "model-interrupted": reported(
    "The model's reply was cut off before it ended. Try again.",
    "模型的回复中途断开，请重试。",
  ),
  "model-redirect": reported(
    "The model's address redirects elsewhere, and the key is never sent on. Enter the final address as the base URL.",
    "该接口地址会跳转到别处，而密钥不会随跳转发送。请直接填写最终的接口地址。",
  ),
  "model-garbled": reported(
    "The server's reply is not that of a model API. Check the base URL, which often ends in /v1.",
    "服务器的回复不是模型接口的格式。请检查接口地址（通常以 /v1 结尾）。",
  ),
  "model-too-long": reported(
    "The model reached its length limit before it gave an answer. Try again, or ask a simpler question.",
    "模型还没给出答案就达到了长度上限。请重试，或把问题问得简单些。",
  ),
  "model-stalled": ({ seconds }: { seconds: number }) => ({
    en: `The model stalled: it sent nothing for ${seconds} seconds, so the request timed out. Try again, or raise ASKFRAME_MODEL_SECONDS for a slow model.`,
    zh: `模型 ${seconds} 秒没有响应，请求已超时。请重试；若模型本身较慢，可调大 ASKFRAME_MODEL_SECONDS。`,
  }),
  "model-made-no-call": ({ tool }: { tool?: string }) => ({
    en: `The model was asked twice to call ${tool ?? "a tool"} and did not. Reword the question, or let the model choose.`,
    zh: `已两次要求模型调用${tool ? ` ${tool}` : "工具"}，但它没有照做。请换个问法，或让模型自行选择。`,
  }),
  "model-test-no-call": () => ({
    en: "The model replied, but did not make the tool call that it was asked for. Choose a model that supports tool calls.",
    zh: "模型有回复，但没有按要求调用工具。请换用支持工具调用的模型。",
  }),
  "model-test-builtin": () => ({
    en: "The built-in planner has no connection to test.",
    zh: "内置解析器无需连接，不用测试。",
  }),
  "model-needs-url": () => ({
    en: "This provider needs a base URL. Give it in Settings, or in ASKFRAME_BASE_URL.",
    zh: "该服务商需要接口地址。请在“设置”中填写，或设置 ASKFRAME_BASE_URL。",
  }),
  "model-needs-name": () => ({
    en: "This provider needs a model's name. Give it in Settings, or in ASKFRAME_MODEL.",
    zh: "该服务商需要模型名称。请在“设置”中填写，或设置 ASKFRAME_MODEL。",
  }),
  "model-needs-key": ({ variables }: { variables: string[] }) => ({
    en: `This provider needs an API key. Give it in Settings, or in ${variables.join(" or ")}.`,
    zh: `该服务商需要 API 密钥。请在“设置”中填写，或设置 ${variables.join(" 或 ")}。`,
  }),
} satisfies MessageCatalogue;
