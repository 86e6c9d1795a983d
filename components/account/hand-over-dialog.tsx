import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh, useApi } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog, Dialog, FormDialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import type { Account } from "@/lib/accounts/users";
import type { Holding } from "@/lib/datasets/hand-over";
import { accountText } from "./text";

type HandOverProps = { former: Account; accounts: Account[]; ownId: string; onClose(): void };

/** What a deactivated account owns, to be deleted one by one or given to a colleague. */
export function HandOverDialog({ former, accounts, ownId, onClose }: HandOverProps): ReactNode {
  const t = { ...useText(uiText), ...useText(accountText) };
  const path = `/api/accounts/${former.id}/holdings`;
  const { data, error } = useApi<{ holdings: Holding[] }>(path);
  const [doomed, setDoomed] = useState<Holding>();
  const title = t.holdingsOf(former.name);

  async function send(...request: Parameters<typeof api>): Promise<void> {
    await api(...request);
    await Promise.all([path, "/api/datasets", "/api/boards", "/api/chats"].map(refresh));
  }

  if (doomed) {
    return (
      <ConfirmDialog
        key={doomed.id}
        title={t.deleteHolding(doomed.name)}
        submitLabel={t.delete}
        onSubmit={() => send(`${path}/${doomed.id}`, "DELETE")}
        onClose={() => setDoomed(undefined)}
        warning={doomed.kind === "dataset" ? t.deleteDatasetHint : t.deleteBoardHint}
      />
    );
  }
  if (!data?.holdings.length) {
    return (
      <Dialog title={title} onClose={onClose}>
        {data || error ? <Notice tone={error && "error"}>{error?.message ?? t.ownsNothing}</Notice> : <Loading />}
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={title}
      submitLabel={t.transfer}
      onSubmit={(form) => send(path, "PATCH", Object.fromEntries(form))}
      onClose={onClose}
    >
      <ul>
        {data.holdings.map((holding) => (
          <li key={holding.id} className="flex items-center gap-2 border-b py-1">
            <span className="min-w-0 flex-1 truncate">{holding.name}</span>
            <span className="text-muted text-xs">
              {t[holding.kind]}
              {holding.shared && ` · ${t.shared}`}
            </span>
            <IconButton icon={Trash2} label={t.deleteHolding(holding.name)} onClick={() => setDoomed(holding)} />
          </li>
        ))}
      </ul>
      <Field label={t.newOwner} hint={t.transferHint}>
        <Select name="ownerId" defaultValue={ownId}>
          {accounts
            .filter(({ active }) => active)
            .map(({ id, name, email }) => (
              <option key={id} value={id}>
                {name} · {email}
              </option>
            ))}
        </Select>
      </Field>
    </FormDialog>
  );
}
