import { ListRestart } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { type ApiError, api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { modelText } from "./text";

type Props = {
  name: string;
  onChange(name: string): void;
  /** The server to ask, as the form now has it. None, where models go by their deployments' names. */
  server?: object;
  /** Whether it is asked at once. An address that is still being typed is never sent the key unbidden. */
  saved: boolean;
};

const ONCE = { revalidateOnFocus: false, revalidateOnReconnect: false, shouldRetryOnError: false };

/** The model's name: typed, or picked from those that the server lists. */
export function ModelName({ name, onChange, server, saved }: Props): ReactNode {
  const t = useText(modelText);
  const [asked, setAsked] = useState<string>();
  const key = JSON.stringify(server);
  const wanted = server && (saved || asked === key);
  const { data, error, isValidating, mutate } = useSWR<{ models: string[] }, ApiError>(
    wanted ? ["models", key] : null,
    () => api("/api/model/list", "POST", server),
    ONCE,
  );
  const models = error ? undefined : data?.models;
  const listed = models?.includes(name);
  return (
    <>
      <div className="flex items-end gap-2">
        <Field label={t.model} hint={!server && t.deployment} className="flex-1">
          <Input required autoComplete="off" value={name} onChange={({ target }) => onChange(target.value)} />
        </Field>
        {server && (
          <Button icon={ListRestart} busy={isValidating} onClick={() => (wanted ? void mutate() : setAsked(key))}>
            {t.list}
          </Button>
        )}
      </div>
      {!!models?.length && (
        <Field label={t.listed(models.length)} hint={name && !listed && t.notListed(name)}>
          <Select value={listed ? name : ""} onChange={({ target }) => onChange(target.value)}>
            <option value="" disabled label={t.pick} />
            {models.map((model) => (
              <option key={model}>{model}</option>
            ))}
          </Select>
        </Field>
      )}
      <Notice tone="warn">{error?.message ?? (models?.length === 0 && t.noModels)}</Notice>
    </>
  );
}
