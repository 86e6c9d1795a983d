import type { Bilingual } from "@/lib/present/locale";

/** Chat Completions, or the API of OpenAI's newer models, Anthropic or Gemini. */
export type Api = "chat" | "responses" | "anthropic" | "google";

export type Preset = {
  label: Bilingual;
  /** Where it runs: a hosted service needs a key, and a local server is given longer to answer. */
  place: "hosted" | "local" | "any";
  api?: Api;
  baseUrl?: string;
  keyVariables: string[];
  /** For when none is named. The settings page lists what the server has today. */
  model?: string;
  /** Its models go by names that the customer gave them, which it does not list. */
  deployments?: boolean;
  /** The most that `tool_choice` can ask of it. What it lacks is asked for in words. */
  forcing: "named" | "required" | "nothing";
  /** Added to each request until the server refuses it. Thinking is off, since a plan needs little. */
  fields?: Record<string, unknown>;
  /** Optional fields that it is never sent. */
  without?: string[];
  /** Error codes that mean "slow down" here, whatever they mean elsewhere. */
  rateCodes?: string[];
};

const NO_TEMPLATE_THINKING = { chat_template_kwargs: { enable_thinking: false } };

const presets = {
  dashscope: {
    label: { en: "Qwen (DashScope)", zh: "通义千问（阿里云百炼）" },
    place: "hosted",
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    keyVariables: ["DASHSCOPE_API_KEY"],
    model: "qwen3.7-plus",
    forcing: "named",
    fields: { enable_thinking: false, parallel_tool_calls: true },
    rateCodes: ["insufficient_quota"],
  },
  qianfan: {
    label: { en: "ERNIE (Qianfan)", zh: "文心（百度千帆）" },
    place: "hosted",
    baseUrl: "https://qianfan.baidubce.com/v2",
    keyVariables: ["QIANFAN_API_KEY"],
    model: "ernie-4.5-turbo-128k",
    forcing: "named",
  },
  deepseek: {
    label: { en: "DeepSeek", zh: "DeepSeek" },
    place: "hosted",
    baseUrl: "https://api.deepseek.com",
    keyVariables: ["DEEPSEEK_API_KEY"],
    model: "deepseek-flash",
    forcing: "named",
    fields: { thinking: { type: "disabled" } },
  },
  zhipu: {
    label: { en: "GLM (Zhipu)", zh: "智谱 GLM" },
    place: "hosted",
    baseUrl: "https://open.bigmodel.cn/api/paas/v4",
    keyVariables: ["ZHIPUAI_API_KEY", "ZAI_API_KEY"],
    model: "glm-4.7",
    forcing: "nothing",
    fields: { thinking: { type: "disabled" } },
  },
  moonshot: {
    label: { en: "Kimi (Moonshot)", zh: "Kimi（月之暗面）" },
    place: "hosted",
    baseUrl: "https://api.moonshot.cn/v1",
    keyVariables: ["MOONSHOT_API_KEY"],
    forcing: "nothing",
    fields: { thinking: { type: "disabled" } },
    without: ["temperature"],
  },
  openai: {
    label: { en: "OpenAI", zh: "OpenAI" },
    place: "hosted",
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    model: "gpt-5.2",
    forcing: "named",
    fields: { reasoning_effort: "none" },
    without: ["reasoning_content"],
  },
  azure: {
    label: { en: "Azure OpenAI", zh: "Azure OpenAI" },
    place: "hosted",
    keyVariables: ["AZURE_OPENAI_API_KEY"],
    deployments: true,
    forcing: "named",
    fields: { reasoning_effort: "none" },
    without: ["reasoning_content"],
  },
  anthropic: {
    label: { en: "Claude (Anthropic)", zh: "Claude（Anthropic）" },
    place: "hosted",
    api: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    model: "claude-sonnet-4-6",
    forcing: "named",
  },
  gemini: {
    label: { en: "Gemini (Google)", zh: "Gemini（Google）" },
    place: "hosted",
    api: "google",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    model: "gemini-flash-latest",
    forcing: "named",
    // Gemini 3 may loop at a low one.
    without: ["temperature"],
  },
  openrouter: {
    label: { en: "OpenRouter", zh: "OpenRouter" },
    place: "hosted",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariables: ["OPENROUTER_API_KEY"],
    // It answers 404 to a choice that the model's host does not support.
    forcing: "nothing",
  },
  ollama: {
    label: { en: "Ollama", zh: "Ollama" },
    place: "local",
    baseUrl: "http://localhost:11434/v1",
    keyVariables: [],
    model: "qwen3:8b",
    forcing: "nothing",
    fields: { reasoning_effort: "none" },
  },
  vllm: {
    label: { en: "vLLM", zh: "vLLM" },
    place: "local",
    baseUrl: "http://localhost:8000/v1",
    keyVariables: ["VLLM_API_KEY"],
    forcing: "named",
    fields: NO_TEMPLATE_THINKING,
  },
  llamacpp: {
    label: { en: "llama.cpp", zh: "llama.cpp" },
    place: "local",
    baseUrl: "http://localhost:8080/v1",
    keyVariables: ["LLAMA_API_KEY"],
    model: "default",
    forcing: "required",
    fields: NO_TEMPLATE_THINKING,
  },
  "openai-compatible": {
    label: { en: "Another OpenAI-compatible server", zh: "其他兼容 OpenAI 接口的服务" },
    place: "any",
    keyVariables: [],
    forcing: "named",
  },
} satisfies Record<string, Preset>;

export type PresetId = keyof typeof presets;
export const PRESETS: Record<PresetId, Preset> = presets;
export const PRESET_IDS = Object.keys(presets) as PresetId[];
