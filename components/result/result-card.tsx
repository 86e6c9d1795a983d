"use client";

import clsx from "clsx";
import { Code, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { reveal } from "@/components/ui/reveal";
import { canDrill } from "@/lib/present/drill-calls";
import { callBeforeSql, sqlOf, withSql } from "@/lib/present/sql-edit";
import type { Result, ResultColumn } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import { LazyChart } from "../chart/lazy-chart";
import { isCharted, isFigures, type OnPick, type Picked } from "./cells";
import { DrillMenu } from "./drill-menu";
import { ChartMenu, TableMenu } from "./edit/chart-menu";
import { CleaningChips, notesBesideCleaning } from "./edit/cleaning-chips";
import { LazyChips } from "./edit/lazy-chips";
import { ExportMenu } from "./export/export-menu";
import { Figures } from "./figures";
import { Notes } from "./notes";
import { SqlPanel } from "./sql-panel";
import { Summary } from "./summary";
import { DataTable } from "./table/data-table";
import { Pager } from "./table/pager";
import { usePage } from "./table/use-page";
import { resultText } from "./text";
import { useHistory } from "./use-history";

type ResultCardProps = {
  result: Result;
  /** Runs a call made by clicking. After an edit the host passes the new `result`; a drill-down gets its own card. */
  onRun?(call: ToolCall, how: "edit" | "drill"): Promise<void>;
  actions?: ReactNode;
  /** For a board's tile: no frame or tools, and the chart or else the table. */
  compact?: boolean;
};

export function ResultCard({ result, onRun, actions, compact }: ResultCardProps): ReactNode {
  const t = useText(resultText);
  const { run, busy, error } = useAction();
  const { editing, edit, undo, redo } = useHistory(result.call, async (call) => onRun?.(call, "edit"));
  const page = usePage(result, { stored: !compact });
  const [showSql, setShowSql] = useState(false);
  const [pick, setPick] = useState<Picked>();
  const picker = ({ columns }: { columns: ResultColumn[] }): OnPick | undefined =>
    onRun && canDrill(result, columns) ? setPick : undefined;
  const beforeSql = callBeforeSql(result);
  const figures = isFigures(result);
  const charted = isCharted(result);
  // Each of these rows is already a line with its fix.
  const listed = result.call.tool === "check_data" && !!onRun && !compact;
  const tabled = !figures && !listed && result.rowCount > 0 && !(compact && charted);
  return (
    <article
      aria-label={t.result}
      aria-busy={busy || editing}
      className={clsx(
        "@container flex min-w-0 flex-col transition-opacity aria-busy:opacity-60 aria-busy:delay-300",
        compact ? "h-full" : "rounded-xl border bg-surface",
      )}
    >
      <div className={clsx("flex flex-col gap-2 px-4 pb-3", !compact && "pt-3.5")}>
        <Summary result={result} compact={compact} />
        {onRun && !compact && <LazyChips result={result} onEdit={edit} />}
        {onRun && !compact && <CleaningChips result={result} onEdit={edit} onDrill={(call) => onRun(call, "drill")} />}
        <Notes notes={onRun && !compact ? notesBesideCleaning(result) : result.notes} />
        {result.stale && (
          <Notice tone="warn">
            {t.stale}{" "}
            {onRun && (
              <button
                type="button"
                className="font-medium underline"
                onClick={() => run(() => onRun(result.call, "drill"))}
              >
                {t.recompute}
              </button>
            )}
          </Notice>
        )}
      </div>
      {figures && <Figures result={result} onPick={picker(result)} />}
      {charted && (
        <div className={clsx("flex flex-col px-4 pb-3", compact && "flex-1")}>
          <LazyChart result={result} fill={compact} onPick={picker(result.chartData ?? result)} />
        </div>
      )}
      {tabled && <DataTable result={result} page={page} onPick={picker(result)} />}
      {/* The tools stay in view while a tall card does, so that Undo is at hand after an edit at its top. */}
      <div className={clsx("mt-auto", !compact && "@lg:sticky bottom-0 rounded-b-xl bg-surface")}>
        <Notice tone="error" className="m-3">
          {error ?? page.error}
        </Notice>
        {(!compact || (tabled && page.rowCount > page.size) || actions) && (
          <div className="flex flex-wrap items-center gap-x-2 border-t px-2.5 py-1 text-muted text-xs">
            {tabled && <Pager page={page} />}
            <div className="ml-auto flex items-center">
              {onRun && !compact && beforeSql && (
                <Button small look="quiet" onClick={() => run(() => edit(beforeSql))}>
                  {t.dropSqlEdit}
                </Button>
              )}
              {undo && <IconButton icon={Undo2} label={t.undo} onClick={() => run(undo)} />}
              {redo && <IconButton icon={Redo2} label={t.redo} onClick={() => run(redo)} />}
              {!compact && (
                <>
                  {onRun && <ChartMenu result={result} onEdit={(call) => run(() => edit(call))} />}
                  {onRun && tabled && <TableMenu result={result} onEdit={(call) => run(() => edit(call))} />}
                  <Button small look="quiet" icon={Code} aria-expanded={showSql} onClick={() => setShowSql(!showSql)}>
                    SQL
                  </Button>
                  <ExportMenu result={result} page={page} run={run} />
                </>
              )}
              {actions}
            </div>
          </div>
        )}
      </div>
      {showSql && (
        <div ref={reveal}>
          <SqlPanel key={result.id} sql={sqlOf(result)} onRun={onRun && ((sql) => edit(withSql(result, sql)))} />
        </div>
      )}
      {pick && onRun && (
        <DrillMenu
          pick={pick}
          result={result}
          onDrill={(call) => run(() => onRun(call, "drill"))}
          onEdit={(call) => run(() => edit(call))}
          onClose={() => setPick(undefined)}
        />
      )}
    </article>
  );
}
