"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { ApiToken } from "@/lib/accounts/api-tokens";
import { ShownOnce } from "./shown-once";
import { accountText } from "./text";

export function TokensSection(): ReactNode {
  const t = useText(accountText);
  const locale = useLocale();
  const { data, mutate } = useApi<{ tokens: ApiToken[] }>("/api/tokens");
  const [naming, setNaming] = useState(false);
  const [made, setMade] = useState<{ id: string; token: string }>();
  const { run, error } = useAction();

  async function create(form: FormData): Promise<void> {
    setMade(await api("/api/tokens", "POST", Object.fromEntries(form)));
    await mutate();
  }
  const revoke = (id: string): Promise<void> => run(() => api(`/api/tokens/${id}`, "DELETE").then(() => mutate()));

  return (
    <Section
      title={t.tokens}
      hint={t.tokensHint}
      actions={
        <Button icon={Plus} onClick={() => setNaming(true)}>
          {t.newToken}
        </Button>
      }
    >
      {data?.tokens.map(({ id, name, createdAt }) => (
        <div key={id} className="flex flex-col gap-2 border-t pt-3">
          <div className="flex items-center gap-3">
            <span className="min-w-0 flex-1 truncate">{name}</span>
            <span className="text-muted text-xs">
              {new Date(createdAt).toLocaleDateString(locale, { dateStyle: "medium" })}
            </span>
            <Button small onClick={() => revoke(id)}>
              {t.revoke}
            </Button>
          </div>
          {made?.id === id && <ShownOnce label={t.copyToken} secret={made.token} />}
        </div>
      ))}
      <Notice tone="error">{error}</Notice>
      {naming && (
        <FormDialog title={t.newToken} submitLabel={t.continue} onSubmit={create} onClose={() => setNaming(false)}>
          <Field label={t.tokenName}>
            <Input name="name" required maxLength={100} />
          </Field>
        </FormDialog>
      )}
    </Section>
  );
}
