import type { User } from "@/lib/accounts/access";
import type { Locale } from "@/lib/present/locale";
import { addressesWithKeys, currentChoice, knownKey, type ModelChoice, type Settings, savedSettings } from "./endpoint";
import { PRESET_IDS, PRESETS, type Preset, type PresetId } from "./presets";

/** `baseUrl` and `model` are those in use, or last saved, or else the preset's. */
type PresetView = Pick<Preset, "place" | "deployments"> &
  Settings & {
    id: PresetId;
    label: string;
    ownUrl?: string;
    /** Whether the administrator has chosen this address, so that it may be asked for its models unbidden. */
    chosen: boolean;
    /** The addresses for which a key is known. */
    keyed: string[];
  };

export type ModelView = {
  provider: ModelChoice["provider"];
  model?: string;
  /** For administrators only. `savedKeys` are addresses. */
  setup?: { baseUrl?: string; hasKey: boolean; fromEnvironment: boolean; presets: PresetView[]; savedKeys: string[] };
};

function presetView(id: PresetId, settings: Settings | undefined, locale: Locale): PresetView {
  const { label, place, deployments, baseUrl: ownUrl, ...preset } = PRESETS[id];
  const { baseUrl = ownUrl, model = preset.model } = settings ?? {};
  const keyed = [baseUrl, ownUrl].flatMap((address) => (address && knownKey(id, address) ? address : []));
  return { id, label: label[locale], place, deployments, ownUrl, baseUrl, model, chosen: !!settings, keyed };
}

export async function modelView(user: User, locale: Locale): Promise<ModelView> {
  const { provider, fromEnvironment, ...choice } = await currentChoice();
  const model = provider === "builtin" ? undefined : (choice.model ?? PRESETS[provider].model);
  if (!user.admin) return { provider, model };
  const saved = await savedSettings();
  const presets = PRESET_IDS.map((id) => presetView(id, id === provider ? choice : saved[id], locale));
  const { baseUrl, keyed = [] } = presets.find(({ id }) => id === provider) ?? {};
  const hasKey = keyed.some((address) => address === baseUrl);
  return { provider, model, setup: { baseUrl, hasKey, fromEnvironment, presets, savedKeys: addressesWithKeys() } };
}
