import clsx from "clsx";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import type { AuditEntry } from "@/lib/audit/search";
import { auditText, authorText, kindText, outcomeText } from "./text";

const LONGEST_UNFOLDED = 240;

function EntryText({ entry: { text, kind } }: { entry: AuditEntry }): ReactNode {
  const t = useText(auditText);
  if (text === null) return <p className="text-muted italic">{t.textDeleted}</p>;
  const isJson = ["call", "approval", "export"].includes(kind);
  const look = clsx("wrap-anywhere whitespace-pre-wrap", isJson && "font-mono text-xs");
  if (text.length <= LONGEST_UNFOLDED) return <p className={look}>{text}</p>;
  return (
    <details className={clsx("group", look)}>
      <summary className="line-clamp-2 group-open:line-clamp-none">{text}</summary>
    </details>
  );
}

export function AuditRow({ entry, showUser }: { entry: AuditEntry; showUser: boolean }): ReactNode {
  const t = useText(auditText);
  const kinds = useText(kindText);
  const authors = useText(authorText);
  const outcomes: Record<string, string> = useText(outcomeText);
  const locale = useLocale();
  const { kind, name, outcome, milliseconds, inputTokens, outputTokens } = entry;
  const at = new Date(entry.at);
  const about = [showUser && entry.userName, entry.datasetName, kind === "call" && authors[entry.author]];
  const costs = [
    milliseconds !== null && t.milliseconds(milliseconds),
    inputTokens !== null && t.tokens(inputTokens, outputTokens ?? 0),
  ];
  return (
    <li className="grid gap-x-4 gap-y-1 px-4 py-2.5 text-[13px] md:grid-cols-[9.5rem_minmax(0,1fr)_12rem]">
      <time dateTime={at.toISOString()} className="text-muted text-xs tabular-nums md:pt-0.5">
        {at.toLocaleString(locale, { dateStyle: "short", timeStyle: "medium" })}
      </time>
      <div className="flex min-w-0 flex-col gap-0.5">
        <p className="wrap-anywhere flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium">{kinds[kind]}</span>
          {name && <code className="rounded bg-sunken px-1 text-xs">{name}</code>}
          <span className="text-muted text-xs">{about.filter(Boolean).join(" · ")}</span>
        </p>
        <EntryText entry={entry} />
      </div>
      <div className="flex flex-wrap items-baseline gap-x-2 text-muted text-xs md:flex-col md:items-end md:text-right">
        <span className={clsx("font-medium", outcomes[outcome] ? "text-ink" : "text-danger")}>
          {outcomes[outcome] ?? outcome}
        </span>
        {costs.map((cost) => cost && <span key={cost}>{cost}</span>)}
      </div>
    </li>
  );
}
