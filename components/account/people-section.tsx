"use client";

import { Ellipsis, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh, useAction, useApi } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog, FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { Account } from "@/lib/accounts/users";
import { HandOverDialog } from "./hand-over-dialog";
import { INVITATIONS, InvitationList } from "./invitation-list";
import { ShownOnce } from "./shown-once";
import { accountText } from "./text";

export function PeopleSection({ ownId }: { ownId: string }): ReactNode {
  const t = useText(accountText);
  const { data, mutate } = useApi<{ accounts: Account[] }>("/api/accounts");
  const [inviting, setInviting] = useState(false);
  const [leaving, setLeaving] = useState<Account>();
  const [former, setFormer] = useState<Account>();
  const [link, setLink] = useState<{ email: string; url: string }>();
  const { run, error } = useAction();

  async function makeLink(route: string, email: string, body?: unknown): Promise<void> {
    const { path } = await api<{ path: string }>(route, "POST", body);
    setLink({ email, url: location.origin + path });
    await refresh(INVITATIONS);
  }
  function invite(form: FormData): Promise<void> {
    const email = String(form.get("email"));
    return makeLink(INVITATIONS, email, { email, admin: form.has("admin") });
  }
  async function change({ id }: Account, body: Partial<Account>): Promise<void> {
    await api(`/api/accounts/${id}`, "PATCH", body);
    await Promise.all([mutate(), refresh(INVITATIONS)]);
  }
  function menuItems(account: Account): ReactNode {
    const { id, email, admin, active } = account;
    return active ? (
      <>
        <MenuItem onSelect={() => run(() => change(account, { admin: !admin }))}>
          {admin ? t.makeMember : t.makeAdmin}
        </MenuItem>
        <MenuItem onSelect={() => run(() => makeLink(`/api/accounts/${id}/reset`, email))}>{t.resetLink}</MenuItem>
        <MenuItem danger onSelect={() => setLeaving(account)}>
          {t.deactivate}
        </MenuItem>
      </>
    ) : (
      <>
        <MenuItem onSelect={() => setFormer(account)}>{t.holdings}</MenuItem>
        <MenuItem onSelect={() => run(() => change(account, { active: true }))}>{t.activate}</MenuItem>
      </>
    );
  }

  return (
    <Section
      title={t.people}
      hint={t.peopleHint}
      actions={
        <Button icon={UserPlus} onClick={() => setInviting(true)}>
          {t.invite}
        </Button>
      }
    >
      {link && <ShownOnce label={t.linkFor(link.email)} secret={link.url} />}
      <Notice tone="error">{error}</Notice>
      {data?.accounts.map((account) => (
        <div key={account.id} className="flex items-center gap-3 border-t pt-3">
          <div className="min-w-0 flex-1">
            <p className="truncate">{account.name}</p>
            <p className="truncate text-muted text-xs">{account.email}</p>
          </div>
          {account.admin && (
            <span className="rounded bg-accent-soft px-1.5 py-0.5 text-accent text-xs">{t.administrator}</span>
          )}
          {!account.active && (
            <span className="rounded bg-sunken px-1.5 py-0.5 text-muted text-xs">{t.deactivated}</span>
          )}
          <Menu trigger={<IconButton icon={Ellipsis} label={t.manage(account.name)} disabled={account.id === ownId} />}>
            {menuItems(account)}
          </Menu>
        </div>
      ))}
      <InvitationList onWithdrawn={(email) => email === link?.email.toLowerCase() && setLink(undefined)} />
      {leaving && (
        <ConfirmDialog
          title={t.deactivateWhom(leaving.name)}
          submitLabel={t.deactivate}
          onSubmit={() => change(leaving, { active: false })}
          onClose={() => setLeaving(undefined)}
          warning={t.deactivateHint}
        />
      )}
      {former && data && (
        <HandOverDialog former={former} accounts={data.accounts} ownId={ownId} onClose={() => setFormer(undefined)} />
      )}
      {inviting && (
        <FormDialog title={t.invite} submitLabel={t.continue} onSubmit={invite} onClose={() => setInviting(false)}>
          <Field label={t.email}>
            <Input name="email" type="email" required />
          </Field>
          <Checkbox name="admin" label={t.administrator} />
        </FormDialog>
      )}
    </Section>
  );
}
