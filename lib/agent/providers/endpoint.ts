import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { rule } from "@/lib/base/input-problems";
import { readSecret, secretAddresses, setSecretAt } from "@/lib/base/secrets";
import { setting } from "@/lib/base/settings";
import { msg } from "@/lib/present/messages";
import { readSetting, writeSetting } from "@/lib/store/settings";
import { PRESET_IDS, PRESETS, type PresetId } from "./presets";

export type Server = { provider: PresetId; baseUrl: string; apiKey?: string };
export type Endpoint = Server & { model: string };

const providerSchema = z.enum(["builtin", ...PRESET_IDS]);
const keySchema = z
  .string()
  .trim()
  .regex(
    /^[ -~]{0,4000}$/,
    rule("a key holds only ASCII letters, digits and signs", "密钥只能包含 ASCII 字母、数字和符号"),
  );
const urlSchema = z
  .url({
    protocol: /^https?$/,
    error: rule("must start with http:// or https://", "必须以 http:// 或 https:// 开头"),
    abort: true,
  })
  .refine(
    (url) => !/[?#]|\/\/[^/]*@/.test(url),
    rule(
      "must hold no user, password or query; the key has its own field",
      "不能包含用户名、密码或查询参数；密钥请填在单独的输入框中",
    ),
  )
  .transform((url) =>
    new URL(url).href
      .replace(/\/+$/, "")
      .replace(/\/(chat\/completions|responses|messages)$/, "")
      // Azure's portal gives the resource's address alone.
      .replace(/^https:\/\/[^/]+\.azure\.(com|cn|us)$/, "$&/openai/v1"),
  );
export const addressSchema = z.object({ baseUrl: urlSchema });

/** Without `apiKey`, the key already known for that address is used; an empty one means none. */
export const modelChoiceSchema = z.object({
  provider: providerSchema,
  baseUrl: urlSchema.optional(),
  model: z.string().trim().min(1).max(200).optional(),
  apiKey: keySchema.optional(),
});
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

const settingsSchema = modelChoiceSchema.pick({ baseUrl: true, model: true });
export type Settings = z.infer<typeof settingsSchema>;

/** The choice in use, and under `earlier` what was last saved for each provider before it. */
const savedSchema = settingsSchema
  .extend({
    provider: providerSchema,
    environment: z.string(),
    earlier: z.partialRecord(providerSchema, settingsSchema).optional(),
  })
  .optional();
const SECRET = "model";

function environmentChoice(): ModelChoice | undefined {
  const provider = setting("ASKFRAME_PROVIDER", providerSchema.optional());
  if (!provider) return undefined;
  return {
    provider,
    baseUrl: setting("ASKFRAME_BASE_URL", urlSchema.optional()),
    model: setting("ASKFRAME_MODEL", z.string().optional()),
  };
}

/** A key in the environment goes only to the preset's own address, or the one that the environment names. */
function environmentKey(provider: PresetId, baseUrl: string): string | undefined {
  const preset = PRESETS[provider];
  const chosen = environmentChoice();
  const named = chosen?.provider === provider && baseUrl === (chosen.baseUrl ?? preset.baseUrl);
  if (!named && baseUrl !== preset.baseUrl) return undefined;
  const variables = named ? ["ASKFRAME_API_KEY", ...preset.keyVariables] : preset.keyVariables;
  return variables.map((name) => setting(name, keySchema.optional())).find(Boolean);
}

export function knownKey(provider: PresetId, baseUrl: string): string | undefined {
  return readSecret(SECRET, baseUrl) ?? environmentKey(provider, baseUrl);
}

export function addressesWithKeys(): string[] {
  return secretAddresses(SECRET);
}

export function removeKey(baseUrl: string): void {
  setSecretAt(SECRET, baseUrl, undefined);
}

/** Fills in the preset's address and the known key. The built-in planner has no server. */
export function serverOf({ provider, ...choice }: ModelChoice): Server | undefined {
  if (provider === "builtin") return undefined;
  const preset = PRESETS[provider];
  const baseUrl = choice.baseUrl ?? preset.baseUrl;
  if (!baseUrl) throw badInput(msg("model-needs-url"));
  const apiKey = (choice.apiKey ?? knownKey(provider, baseUrl)) || undefined;
  if (!apiKey && preset.place === "hosted" && baseUrl === preset.baseUrl) {
    throw badInput(msg("model-needs-key", { variables: preset.keyVariables }));
  }
  return { provider, baseUrl, apiKey };
}

export function endpointOf(choice: ModelChoice): Endpoint | undefined {
  const server = serverOf(choice);
  if (!server) return undefined;
  const model = choice.model ?? PRESETS[server.provider].model;
  if (!model) throw badInput(msg("model-needs-name"));
  return { ...server, model };
}

/** The later change wins: a choice saved on the page holds until the environment names another model. */
export async function currentChoice(): Promise<ModelChoice & { fromEnvironment: boolean }> {
  const chosen = environmentChoice();
  const saved = await readSetting("model", savedSchema);
  if (!chosen || saved?.environment === JSON.stringify(chosen)) {
    return { provider: "builtin", ...saved, fromEnvironment: false };
  }
  const address = chosen.provider === "builtin" ? undefined : (chosen.baseUrl ?? PRESETS[chosen.provider].baseUrl);
  const apiKey = chosen.provider !== "builtin" && address ? environmentKey(chosen.provider, address) : undefined;
  return { ...chosen, apiKey, fromEnvironment: true };
}

/** What was last saved for each provider. */
export async function savedSettings(): Promise<Partial<Record<ModelChoice["provider"], Settings>>> {
  const saved = await readSetting("model", savedSchema);
  return saved ? { ...saved.earlier, [saved.provider]: { baseUrl: saved.baseUrl, model: saved.model } } : {};
}

/** Other providers' settings and other addresses' keys stay as they are. */
export async function saveChoice(choice: ModelChoice): Promise<void> {
  const endpoint = endpointOf(choice);
  if (endpoint && choice.apiKey !== undefined) setSecretAt(SECRET, endpoint.baseUrl, choice.apiKey);
  await writeSetting("model", {
    provider: choice.provider,
    baseUrl: endpoint?.baseUrl,
    model: endpoint?.model,
    environment: JSON.stringify(environmentChoice() ?? null),
    earlier: await savedSettings(),
  });
}
