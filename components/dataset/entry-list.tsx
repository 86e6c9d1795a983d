import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { datasetText } from "./text";

export type Entry = { name: string; content: ReactNode; actions?: ReactNode; remove(): Promise<unknown> };
type EntryListProps = { entries: Entry[]; editable: boolean; empty?: string };

/** Stored meanings of one kind, which their owner can remove. */
export function EntryList({ entries, editable, empty }: EntryListProps): ReactNode {
  const t = useText(datasetText);
  const { run, busy, error } = useAction();
  if (entries.length === 0) return empty && <p className="text-[13px] text-muted">{empty}</p>;
  return (
    <>
      <ul className="divide-y rounded-lg border text-[13px]">
        {entries.map(({ name, content, actions, remove }) => (
          <li key={name} className="flex min-h-9 items-center gap-1 py-1 pr-1 pl-3">
            <div className="wrap-anywhere min-w-0 flex-1">{content}</div>
            {editable && actions}
            {editable && (
              <IconButton icon={X} label={t.removeEntry(name)} disabled={busy} onClick={() => run(remove)} />
            )}
          </li>
        ))}
      </ul>
      <Notice tone="error">{error}</Notice>
    </>
  );
}
