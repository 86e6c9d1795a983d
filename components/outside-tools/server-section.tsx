import { RefreshCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh, useAction } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import type { OutsideServer } from "@/lib/agent/outside/servers";
import { outsideText } from "./text";

type Props = { server: OutsideServer; path: string; onChanged(): Promise<unknown> };

export function ServerSection({ server, path, onChanged }: Props): ReactNode {
  const t = useText(outsideText);
  const ui = useText(uiText);
  const listing = useAction();
  const allowing = useAction();
  const [removing, setRemoving] = useState(false);
  const { name, address, tools } = server;

  async function change(method: string, suffix = "", body?: object): Promise<void> {
    await api(path + suffix, method, body);
    // The composer lists each dataset's tools, these among them.
    await Promise.all([onChanged(), refresh("/api/datasets/")]);
  }

  const hint = (
    <span className="wrap-anywhere">
      {address} · {t.allowedCount(tools.filter(({ allowed }) => allowed).length, tools.length)}
    </span>
  );
  const actions = (
    <div className="flex gap-1">
      <Button small icon={RefreshCw} busy={listing.busy} onClick={() => listing.run(() => change("POST", "/refresh"))}>
        {t.listAgain}
      </Button>
      <IconButton icon={Trash2} label={ui.remove} onClick={() => setRemoving(true)} />
    </div>
  );
  return (
    <Section title={name} hint={hint} actions={actions}>
      <Notice tone="error">{listing.error ?? allowing.error}</Notice>
      {tools.length === 0 && <Notice>{t.noTools}</Notice>}
      <ul className="divide-y border-t empty:hidden">
        {tools.map((tool) => (
          <li key={tool.name} className="py-2.5 last:pb-0">
            <Checkbox
              className="wrap-anywhere"
              label={tool.name}
              hint={tool.description}
              checked={tool.allowed}
              onChange={() => allowing.run(() => change("PATCH", "", { tool: tool.name, allowed: !tool.allowed }))}
            />
          </li>
        ))}
      </ul>
      {removing && (
        <ConfirmDialog
          title={t.removeTitle(name)}
          submitLabel={ui.remove}
          onSubmit={() => change("DELETE")}
          onClose={() => setRemoving(false)}
          warning={t.removeHint}
        />
      )}
    </Section>
  );
}
