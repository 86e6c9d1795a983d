import { Check, Copy, Play } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { useCopy } from "./export/use-copy";
import { resultText } from "./text";

type SqlPanelProps = { sql: string; onRun?(sql: string): Promise<void> };

export function SqlPanel({ sql, onRun }: SqlPanelProps): ReactNode {
  const t = useText(resultText);
  const { run, busy, error } = useAction();
  const [draft, setDraft] = useState(sql);
  const { copy, copied } = useCopy();
  const submit = onRun && ((): void => void run(() => onRun(draft)));
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit?.();
  }
  return (
    <div className="flex flex-col gap-2 border-t p-3">
      <textarea
        aria-label="SQL"
        value={draft}
        readOnly={!onRun}
        spellCheck={false}
        rows={Math.min(14, draft.split("\n").length + 1)}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
        className="field-sizing-content max-h-80 w-full rounded-md bg-canvas p-2.5 font-mono text-xs leading-relaxed"
      />
      <Notice tone="error">{error}</Notice>
      <div className="flex flex-wrap items-center gap-2">
        {submit && (
          <Button small look="primary" icon={Play} busy={busy} disabled={!draft.trim()} onClick={submit}>
            {t.runSql}
          </Button>
        )}
        <Button small icon={copied ? Check : Copy} onClick={() => run(() => copy(draft))}>
          {copied ? t.copied : t.copySql}
        </Button>
        {draft !== sql && (
          <Button small look="quiet" onClick={() => setDraft(sql)}>
            {t.reset}
          </Button>
        )}
        {submit && <span className="@md:block ml-auto hidden text-muted text-xs">{t.sqlHint}</span>}
      </div>
    </div>
  );
}
