"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import type { ModelView } from "@/lib/agent/providers/view";
import { ModelForm } from "./model-form";
import { SavedKeys } from "./saved-keys";
import { modelText } from "./text";

export function ModelSettings(): ReactNode {
  const t = useText(modelText);
  const { data, error, isLoading } = useApi<ModelView>("/api/model");
  return (
    <Page title={t.title} hint={t.hint}>
      {isLoading && <Loading />}
      <Notice tone="error">{error?.message}</Notice>
      {data && (
        <Section
          title={t.inUse(data.provider === "builtin" ? t.builtin : (data.model ?? data.provider))}
          hint={data.setup?.fromEnvironment && t.fromEnvironment}
        >
          {data.setup ? <ModelForm current={data} setup={data.setup} /> : <Notice>{t.adminOnly}</Notice>}
        </Section>
      )}
      {data?.setup && <SavedKeys addresses={data.setup.savedKeys} />}
    </Page>
  );
}
