import { PlugZap } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { api, refresh, useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import type { ModelView } from "@/lib/agent/providers/view";
import { ModelName } from "./model-name";
import { modelText } from "./text";

type Props = { current: ModelView; setup: NonNullable<ModelView["setup"]> };
type Draft = { provider: string; baseUrl: string; model: string; apiKey: string };

const PLACES = ["hosted", "local", "any"] as const;

function draftFor(provider: string, setup: Props["setup"] | undefined): Draft {
  const { baseUrl = "", model = "" } = setup?.presets.find(({ id }) => id === provider) ?? {};
  return { provider, baseUrl, model, apiKey: "" };
}

function filled(fields: Partial<Draft>): Partial<Draft> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
}

export function ModelForm({ current, setup }: Props): ReactNode {
  const t = { ...useText(uiText), ...useText(modelText) };
  const [draft, setDraft] = useState(() => draftFor(current.provider, setup));
  const [pressed, setPressed] = useState<string>();
  const [success, setSuccess] = useState<string>();
  const { run, busy, error } = useAction();
  const preset = setup.presets.find(({ id }) => id === draft.provider);
  const hasKey = [...setup.savedKeys, ...(preset?.keyed ?? [])].includes(draft.baseUrl.replace(/\/+$/, ""));
  const needsKey = !hasKey && preset?.place === "hosted" && preset.ownUrl === draft.baseUrl;
  const keyPlaceholder = hasKey ? t.keyKept : t.keyOptional;

  function edit(change: Partial<Draft>): void {
    setDraft({ ...draft, ...change });
    setPressed(undefined);
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const button = (event.nativeEvent as SubmitEvent).submitter?.getAttribute("value") ?? "save";
    const body = filled(draft);
    setPressed(button);
    setSuccess(undefined);
    void run(async () => {
      if (button === "test") {
        const { milliseconds } = await api<{ milliseconds: number }>("/api/model/test", "POST", body);
        return setSuccess(t.passed((milliseconds / 1000).toFixed(1)));
      }
      const saved = await api<ModelView>("/api/model", "PUT", body);
      await refresh("/api/model");
      setDraft(draftFor(saved.provider, saved.setup));
      setSuccess(t.saved);
    });
  }

  return (
    <form onSubmit={submit} className="max-w-xl">
      <fieldset disabled={busy} className="flex min-w-0 flex-col gap-3">
        <Field label={t.provider} hint={!preset && t.builtinHint}>
          <Select value={draft.provider} onChange={({ target }) => edit(draftFor(target.value, setup))}>
            <option value="builtin">{t.builtin}</option>
            {PLACES.map((place) => (
              <optgroup key={place} label={t[place]}>
                {setup.presets
                  .filter((option) => option.place === place)
                  .map(({ id, label }) => (
                    <option key={id} value={id} label={label} />
                  ))}
              </optgroup>
            ))}
          </Select>
        </Field>
        {preset && (
          <>
            <Field label={t.baseUrl}>
              <Input
                required
                type="url"
                placeholder={preset.deployments ? "https://….openai.azure.com" : "https://…/v1"}
                value={draft.baseUrl}
                onChange={({ target }) => edit({ baseUrl: target.value })}
              />
            </Field>
            <Field label={t.key} hint={t.keyHint}>
              <Input
                type="password"
                autoComplete="new-password"
                required={needsKey}
                placeholder={needsKey ? undefined : keyPlaceholder}
                value={draft.apiKey}
                onChange={({ target }) => edit({ apiKey: target.value })}
              />
            </Field>
            <ModelName
              key={draft.provider}
              name={draft.model}
              onChange={(model) => edit({ model })}
              server={preset.deployments ? undefined : filled({ ...draft, model: "" })}
              saved={preset.chosen && preset.baseUrl === draft.baseUrl && !draft.apiKey && !needsKey}
            />
          </>
        )}
        <div className="flex flex-wrap gap-2">
          <Button type="submit" value="save" look="primary" busy={busy && pressed === "save"}>
            {t.save}
          </Button>
          {preset && (
            <Button type="submit" value="test" icon={PlugZap} busy={busy && pressed === "test"}>
              {t.test}
            </Button>
          )}
        </div>
        <Notice tone={error ? "error" : "good"}>{pressed && (error ?? success)}</Notice>
      </fieldset>
    </form>
  );
}
