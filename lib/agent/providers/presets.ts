import type { Bilingual } from "@/lib/present/locale";

export type Preset = {
  label: Bilingual;
  /** Where it runs: a hosted service needs a key, and a local server is given longer to answer. */
  place: "hosted" | "local" | "any";
  api?: "anthropic";
  baseUrl?: string;
  keyVariables: string[];
  /** Suggestions for the settings page; the first is the default. */
  models: string[];
  /** The most that `tool_choice` can ask of it. What it lacks is asked for in words. */
  forcing: "named" | "required" | "nothing";
  /** Added to each request until the server refuses one by name. Thinking is off, since a plan needs little. */
  fields?: Record<string, unknown>;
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
    models: ["qwen-plus", "qwen-flash", "qwen-max"],
    forcing: "named",
    fields: { enable_thinking: false, parallel_tool_calls: true },
    rateCodes: ["insufficient_quota"],
  },
  qianfan: {
    label: { en: "ERNIE (Qianfan)", zh: "文心（百度千帆）" },
    place: "hosted",
    baseUrl: "https://qianfan.baidubce.com/v2",
    keyVariables: ["QIANFAN_API_KEY"],
    models: ["ernie-4.5-turbo-128k"],
    forcing: "named",
  },
  deepseek: {
    label: { en: "DeepSeek", zh: "DeepSeek" },
    place: "hosted",
    baseUrl: "https://api.deepseek.com",
    keyVariables: ["DEEPSEEK_API_KEY"],
    models: ["deepseek-v4-flash", "deepseek-v4-pro"],
    forcing: "named",
    fields: { thinking: { type: "disabled" } },
  },
  zhipu: {
    label: { en: "GLM (Zhipu)", zh: "智谱 GLM" },
    place: "hosted",
    baseUrl: "https://open.bigmodel.cn/api/paas/v4",
    keyVariables: ["ZHIPUAI_API_KEY", "ZAI_API_KEY"],
    models: ["glm-4.7", "glm-4.5-air"],
    forcing: "nothing",
    fields: { thinking: { type: "disabled" } },
  },
  openai: {
    label: { en: "OpenAI", zh: "OpenAI" },
    place: "hosted",
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    models: ["gpt-5.2", "gpt-4.1-mini"],
    forcing: "named",
    fields: { reasoning_effort: "none" },
  },
  anthropic: {
    label: { en: "Claude (Anthropic)", zh: "Claude（Anthropic）" },
    place: "hosted",
    api: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    models: ["claude-sonnet-4-6", "claude-haiku-4-5"],
    forcing: "named",
  },
  ollama: {
    label: { en: "Ollama", zh: "Ollama" },
    place: "local",
    baseUrl: "http://localhost:11434/v1",
    keyVariables: [],
    models: ["qwen3:8b"],
    forcing: "nothing",
    fields: { reasoning_effort: "none" },
  },
  vllm: {
    label: { en: "vLLM", zh: "vLLM" },
    place: "local",
    baseUrl: "http://localhost:8000/v1",
    keyVariables: ["VLLM_API_KEY"],
    models: [],
    forcing: "named",
    fields: NO_TEMPLATE_THINKING,
  },
  llamacpp: {
    label: { en: "llama.cpp", zh: "llama.cpp" },
    place: "local",
    baseUrl: "http://localhost:8080/v1",
    keyVariables: ["LLAMA_API_KEY"],
    models: ["default"],
    forcing: "required",
    fields: NO_TEMPLATE_THINKING,
  },
  "openai-compatible": {
    label: { en: "Another OpenAI-compatible server", zh: "其他兼容 OpenAI 接口的服务" },
    place: "any",
    keyVariables: [],
    models: [],
    forcing: "named",
  },
} satisfies Record<string, Preset>;

export type PresetId = keyof typeof presets;
export const PRESETS: Record<PresetId, Preset> = presets;
export const PRESET_IDS = Object.keys(presets) as PresetId[];
