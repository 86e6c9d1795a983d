"use client";

import { Ellipsis, UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useAction, useApi } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { Account } from "@/lib/accounts/users";
import { ShownOnce } from "./shown-once";
import { accountText } from "./text";

export function PeopleSection({ ownId }: { ownId: string }): ReactNode {
  const t = useText(accountText);
  const { data, mutate } = useApi<{ accounts: Account[] }>("/api/accounts");
  const [inviting, setInviting] = useState(false);
  const [link, setLink] = useState<{ email: string; url: string }>();
  const { run, error } = useAction();

  async function makeLink(route: string, email: string, body?: unknown): Promise<void> {
    const { path } = await api<{ path: string }>(route, "POST", body);
    setLink({ email, url: location.origin + path });
  }
  function invite(form: FormData): Promise<void> {
    const email = String(form.get("email"));
    return makeLink("/api/invitations", email, { email, admin: form.has("admin") });
  }
  const change = (id: string, body: Partial<Account>): Promise<void> =>
    run(() => api(`/api/accounts/${id}`, "PATCH", body).then(() => mutate()));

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
      {data?.accounts.map(({ id, name, email, admin, active }) => (
        <div key={id} className="flex items-center gap-3 border-t pt-3">
          <div className="min-w-0 flex-1">
            <p className="truncate">{name}</p>
            <p className="truncate text-muted text-xs">{email}</p>
          </div>
          {admin && <span className="rounded bg-accent-soft px-1.5 py-0.5 text-accent text-xs">{t.administrator}</span>}
          {!active && <span className="rounded bg-sunken px-1.5 py-0.5 text-muted text-xs">{t.deactivated}</span>}
          <Menu trigger={<IconButton icon={Ellipsis} label={t.manage(name)} disabled={id === ownId} />}>
            <MenuItem onSelect={() => change(id, { admin: !admin })}>{admin ? t.makeMember : t.makeAdmin}</MenuItem>
            <MenuItem onSelect={() => run(() => makeLink(`/api/accounts/${id}/reset`, email))}>{t.resetLink}</MenuItem>
            <MenuItem danger={active} onSelect={() => change(id, { active: !active })}>
              {active ? t.deactivate : t.activate}
            </MenuItem>
          </Menu>
        </div>
      ))}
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
