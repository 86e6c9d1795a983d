import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import { modelText } from "./text";

export function SavedKeys({ addresses }: { addresses: string[] }): ReactNode {
  const t = { ...useText(uiText), ...useText(modelText) };
  const [removing, setRemoving] = useState<string>();
  if (addresses.length === 0) return null;
  async function remove(baseUrl: string): Promise<void> {
    await api("/api/model/keys", "DELETE", { baseUrl });
    await refresh("/api/model");
  }
  return (
    <Section title={t.savedKeys} hint={t.savedKeysHint}>
      <ul className="flex max-w-xl flex-col gap-1">
        {addresses.map((address) => (
          <li key={address} className="flex items-center justify-between gap-2 text-[13px]">
            <span className="wrap-anywhere min-w-0">{address}</span>
            <IconButton icon={Trash2} label={t.removeKey(address)} onClick={() => setRemoving(address)} />
          </li>
        ))}
      </ul>
      {removing && (
        <ConfirmDialog
          title={t.removeKey(removing)}
          submitLabel={t.remove}
          onSubmit={() => remove(removing)}
          onClose={() => setRemoving(undefined)}
          warning={t.removeKeyWarning}
        />
      )}
    </Section>
  );
}
