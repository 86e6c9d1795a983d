"use client";

import { Share2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import type { Shareable } from "@/lib/accounts/sharing";
import type { Account } from "@/lib/accounts/users";
import { accountText } from "./text";
import { useSession } from "./use-session";

/** For the owner of a dataset or board. It shows nothing while accounts are off. */
export function ShareButton({ kind, id }: { kind: Shareable; id: string }): ReactNode {
  const t = useText(accountText);
  const ui = useText(uiText);
  const session = useSession();
  const [open, setOpen] = useState(false);
  const path = `/api/${kind}s/${id}/readers`;
  const { data: shared, mutate } = useApi<{ readers: string[] }>(session?.accounts ? path : null);
  const accounts = useApi<{ accounts: Account[] }>(open ? "/api/accounts" : null).data?.accounts;
  if (!shared) return null;

  const colleagues = accounts?.filter((account) => account.id !== session?.user.id) ?? [];
  const save = (form: FormData): Promise<unknown> => mutate(api(path, "PUT", { readers: form.getAll("reader") }));
  return (
    <>
      <Button icon={Share2} onClick={() => setOpen(true)}>
        {t.share}
        {shared.readers.length > 0 && <span className="size-1.5 rounded-full bg-accent" />}
      </Button>
      {open && accounts && (
        <FormDialog title={t.share} submitLabel={ui.save} onSubmit={save} onClose={() => setOpen(false)}>
          <p className="text-[13px] text-muted">{t.shareHint}</p>
          {[{ id: "*", name: t.everyone, email: undefined }, ...colleagues].map((reader) => (
            <Checkbox
              key={reader.id}
              name="reader"
              value={reader.id}
              label={reader.name}
              hint={reader.email}
              defaultChecked={shared.readers.includes(reader.id)}
            />
          ))}
        </FormDialog>
      )}
    </>
  );
}
