import type { ReactNode } from "react";
import { api, useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { OpenInvitation } from "@/lib/accounts/invitations";
import { accountText } from "./text";

export const INVITATIONS = "/api/invitations";

/** The links that can still be used, to join or to reset a password. */
export function InvitationList({ onWithdrawn }: { onWithdrawn(email?: string): void }): ReactNode {
  const t = useText(accountText);
  const locale = useLocale();
  const { data, mutate } = useApi<{ invitations: OpenInvitation[] }>(INVITATIONS);
  const { run, error } = useAction();

  async function withdraw({ id, email }: OpenInvitation): Promise<void> {
    await api(`${INVITATIONS}/${id}`, "DELETE").finally(mutate);
    onWithdrawn(email);
  }
  function describe({ reset, admin, by, expiresAt }: OpenInvitation): string {
    const invited = admin ? t.invitedAdmin : t.invited;
    const until = t.validUntil(new Date(expiresAt).toLocaleDateString(locale, { dateStyle: "medium" }));
    return [reset ? t.resetLink : invited, by && t.madeBy(by), until].filter(Boolean).join(" · ");
  }

  return (
    <>
      {Boolean(data?.invitations.length) && (
        <ul aria-label={t.openLinks} className="flex flex-col gap-3">
          {data?.invitations.map((invitation) => (
            <li key={invitation.id} className="flex items-center gap-3 border-t pt-3">
              <div className="min-w-0 flex-1">
                <p className="truncate">{invitation.email}</p>
                <p className="wrap-anywhere text-muted text-xs">{describe(invitation)}</p>
              </div>
              <Button small onClick={() => run(() => withdraw(invitation))}>
                {t.withdraw}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <Notice tone="error">{error}</Notice>
    </>
  );
}
