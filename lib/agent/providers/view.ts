import type { User } from "@/lib/accounts/access";
import type { Locale } from "@/lib/present/locale";
import { currentChoice, knownKey, type ModelChoice } from "./endpoint";
import { PRESET_IDS, PRESETS, type Preset, type PresetId } from "./presets";

export type PresetView = Pick<Preset, "place" | "baseUrl" | "models"> & {
  id: PresetId;
  label: string;
  /** Whether a key is known for the preset's own address. */
  hasKey: boolean;
};

export type ModelView = {
  provider: ModelChoice["provider"];
  model?: string;
  /** For administrators only. */
  setup?: { baseUrl?: string; hasKey: boolean; fromEnvironment: boolean; presets: PresetView[] };
};

function hasKey(provider: PresetId, baseUrl: string | undefined): boolean {
  return Boolean(baseUrl && knownKey(provider, baseUrl));
}

function presetView(id: PresetId, locale: Locale): PresetView {
  const { label, place, baseUrl, models } = PRESETS[id];
  return { id, label: label[locale], place, baseUrl, models, hasKey: hasKey(id, baseUrl) };
}

export async function modelView(user: User, locale: Locale): Promise<ModelView> {
  const { provider, fromEnvironment, ...choice } = await currentChoice();
  const preset = provider === "builtin" ? undefined : PRESETS[provider];
  const model = preset && (choice.model ?? preset.models[0]);
  if (!user.admin) return { provider, model };
  const baseUrl = preset && (choice.baseUrl ?? preset.baseUrl);
  const presets = PRESET_IDS.map((id) => presetView(id, locale));
  const setup = { baseUrl, hasKey: provider !== "builtin" && hasKey(provider, baseUrl), fromEnvironment, presets };
  return { provider, model, setup };
}
