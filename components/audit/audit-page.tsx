"use client";

import { ChevronLeft, ChevronRight, Download, ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSession } from "@/components/account/use-session";
import { useApi } from "@/components/ui/api";
import { Button, buttonClass } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { Empty, Page } from "@/components/ui/page";
import { useDebounced } from "@/components/ui/use-debounced";
import type { AuditPage as Entries } from "@/lib/audit/search";
import { AuditRow } from "./audit-row";
import { auditText, kindText } from "./text";

/** Its key is the search, so that a new one starts at the newest entry. */
function AuditList({ search }: { search: string }): ReactNode {
  const t = useText(auditText);
  const session = useSession();
  const [cursors, setCursors] = useState<number[]>([]);
  const before = cursors.length > 0 ? `&before=${cursors.at(-1)}` : "";
  const { data, error } = useApi<Entries>(`/api/audit?${search}${before}`);
  if (error) return <Notice tone="error">{error.message}</Notice>;
  if (!data) return <Loading />;
  const { entries, next } = data;
  if (entries.length === 0) return <Empty icon={ScrollText} title={search ? t.noMatch : t.empty} />;
  return (
    <>
      <ul aria-label={t.title} className="divide-y rounded-xl border bg-surface">
        {entries.map((entry) => (
          <AuditRow key={entry.id} entry={entry} showUser={session?.accounts ?? false} />
        ))}
      </ul>
      {(before || next) && (
        <div className="flex justify-end gap-2">
          <Button icon={ChevronLeft} disabled={!before} onClick={() => setCursors(cursors.slice(0, -1))}>
            {t.newer}
          </Button>
          <Button icon={ChevronRight} disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
            {t.older}
          </Button>
        </div>
      )}
    </>
  );
}

export function AuditPage(): ReactNode {
  const t = useText(auditText);
  const kinds = useText(kindText);
  const [typed, setTyped] = useState("");
  const [kind, setKind] = useState("");
  const q = useDebounced(typed.trim());
  const search = new URLSearchParams({ ...(q && { q }), ...(kind && { kind }) }).toString();
  const download = (
    <a href={`/api/audit/export?${search}`} download className={buttonClass()}>
      <Download aria-hidden className="size-3.5" />
      {t.exportCsv}
    </a>
  );
  return (
    <Page title={t.title} hint={t.hint} actions={download}>
      <search className="flex gap-2">
        <Input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          maxLength={500}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="flex-1"
        />
        <Select aria-label={t.kind} value={kind} onChange={(event) => setKind(event.target.value)}>
          <option value="">{t.allKinds}</option>
          {Object.entries(kinds).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </search>
      <AuditList key={search} search={search} />
    </Page>
  );
}
