"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { NewPasswordField } from "./new-password-field";
import { PeopleSection } from "./people-section";
import { accountText } from "./text";
import { TokensSection } from "./tokens-section";
import { useSession } from "./use-session";

function changePassword(form: FormData): Promise<void> {
  return api("/api/session/password", "PUT", Object.fromEntries(form));
}

export function AccountsPage(): ReactNode {
  const t = useText(accountText);
  const session = useSession();
  const [changing, setChanging] = useState(false);
  if (!session) return <Loading />;
  if (!session.accounts)
    return (
      <Page title={t.accounts}>
        <Section title={t.noLogin} hint={t.accountsOff} />
      </Page>
    );

  const { user } = session;
  return (
    <Page title={t.accounts}>
      <Section
        title={t.yourAccount}
        hint={`${user.name} · ${user.email}`}
        actions={<Button onClick={() => setChanging(true)}>{t.changePassword}</Button>}
      />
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
