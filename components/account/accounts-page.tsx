"use client";

import { type ReactNode, useState } from "react";
import { shellText } from "@/components/shell/text";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { NewPasswordField } from "./new-password-field";
import { PeopleSection } from "./people-section";
import { accountText } from "./text";
import { TokensSection } from "./tokens-section";
import { useSession } from "./use-session";

export function AccountsPage(): ReactNode {
  const t = { ...useText(shellText), ...useText(accountText) };
  const session = useSession();
  const [changing, setChanging] = useState(false);
  const [changed, setChanged] = useState(false);
  if (!session) return <Loading />;
  if (!session.accounts)
    return (
      <Page title={t.accounts}>
        <Section title={t.noLogin} hint={t.accountsOff} />
      </Page>
    );

  async function changePassword(form: FormData): Promise<void> {
    setChanged(false);
    await api("/api/session/password", "PUT", Object.fromEntries(form));
    setChanged(true);
  }

  const { user } = session;
  return (
    <Page title={t.accounts}>
      <Section
        title={t.yourAccount}
        hint={`${user.name} · ${user.email}`}
        actions={<Button onClick={() => setChanging(true)}>{t.changePassword}</Button>}
      >
        {changed && <Notice tone="good">{t.passwordChanged}</Notice>}
      </Section>
      <TokensSection />
      {user.admin && <PeopleSection ownId={user.id} />}
      {changing && (
        <FormDialog
          title={t.changePassword}
          submitLabel={t.continue}
          onSubmit={changePassword}
          onClose={() => setChanging(false)}
        >
          <Field label={t.currentPassword}>
            <Input name="currentPassword" type="password" required autoComplete="current-password" />
          </Field>
          <NewPasswordField name="newPassword" label={t.newPassword} />
        </FormDialog>
      )}
    </Page>
  );
}
