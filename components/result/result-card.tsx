"use client";

import { Code } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { Figures, isFigures } from "./figures";
import { Notes } from "./notes";
import { SqlPanel } from "./sql-panel";
import { DataTable } from "./table/data-table";
import { Pager } from "./table/pager";
import { usePage } from "./table/use-page";
import { resultText } from "./text";

type ResultCardProps = {
  result: Result;
  /** Runs a call made by clicking. After an edit the host passes the new `result`; a drill-down gets its own card. */
  onRun?(call: ToolCall, how: "edit" | "drill"): Promise<void>;
  actions?: ReactNode;
  compact?: boolean;
};

export function ResultCard({ result, onRun, actions }: ResultCardProps): ReactNode {
  const t = useText(resultText);
  const page = usePage(result);
  const [showSql, setShowSql] = useState(false);
  return (
    <article aria-label={t.result} className="@container min-w-0 overflow-hidden rounded-xl border bg-surface">
      <div className="flex flex-col gap-2 px-4 py-3">
        <p className="wrap-anywhere text-[15px]">{result.summary}</p>
        <Notes notes={result.notes} />
        <Notice tone="warn">{result.stale && t.stale}</Notice>
      </div>
      {isFigures(result) ? <Figures result={result} /> : <DataTable columns={result.columns} page={page} />}
      <div className="flex flex-wrap items-center justify-between border-t px-2.5 py-1 text-muted text-xs">
        <Pager page={page} rowCount={result.rowCount} />
        <div className="flex items-center">
          <Button small look="quiet" icon={Code} aria-expanded={showSql} onClick={() => setShowSql(!showSql)}>
            SQL
          </Button>
          {actions}
        </div>
      </div>
      {showSql && (
        <SqlPanel
          key={result.id}
          sql={result.sql}
          onRun={onRun && ((sql) => onRun({ tool: "run_sql", args: { sql } }, "edit"))}
        />
      )}
    </article>
  );
}
