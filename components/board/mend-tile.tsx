import { type ReactNode, useState } from "react";
import { LazyChips } from "@/components/result/edit/lazy-chips";
import { SqlPanel } from "@/components/result/sql-panel";
import { Notice } from "@/components/ui/notice";
import type { Plan } from "@/lib/plan/plan";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";

type MendTileProps = {
  tile: Pick<Result, "datasetId" | "call" | "plan">;
  reason?: string;
  onSave(call: ToolCall): Promise<void>;
};

/** Edits a call that gives no result here. It may take several edits to run again, so a refused one stays in the draft. */
export function MendTile({ tile, reason, onSave }: MendTileProps): ReactNode {
  const [draft, setDraft] = useState({ call: tile.call, plan: tile.plan, reason });
  async function edit(call: ToolCall): Promise<void> {
    const plan = call.tool === "query" ? (call.args as Plan) : undefined;
    const refusal = await onSave(call).catch((error: Error) => error.message);
    setDraft({ call, plan, reason: refusal ?? undefined });
  }
  const { sql } = draft.call.args as { sql?: string };
  return (
    <div className="@container rounded-xl border bg-surface">
      <div className="flex flex-col gap-2 p-3">
        <LazyChips result={{ ...draft, datasetId: tile.datasetId, columns: [] }} onEdit={edit} />
        <Notice tone="error">{draft.reason}</Notice>
      </div>
      {sql !== undefined && (
        <SqlPanel
          sql={sql}
          onRun={(next) => edit({ ...draft.call, args: { ...(draft.call.args as object), sql: next } })}
        />
      )}
    </div>
  );
}
