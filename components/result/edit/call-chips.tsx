import { type ReactNode, useState } from "react";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { argumentsOf } from "@/lib/present/drill-calls";
import type { Result } from "@/lib/results/result";
import type { Run } from "../use-history";
import { useGuessParts } from "./guess-parts";
import { PlanChips } from "./plan-chips";
import { Disclosure } from "./step-list";
import { editText } from "./text";
import { ToolChips } from "./tool-chips";
import { useOutline } from "./use-outline";

export type CallChipsProps = {
  result: Pick<Result, "datasetId" | "call" | "plan" | "settled" | "columns"> & { id?: string };
  onEdit: Run;
};

/** How a result's question was read, as chips that change it: a tool's arguments, or else its plan. */
export function CallChips({ result, onEdit }: CallChipsProps): ReactNode {
  const t = useText(editText);
  const { id, datasetId, plan, columns, call } = result;
  const args = argumentsOf(result);
  const { data: outline, error } = useOutline(
    datasetId,
    { tool: call.tool, table: args.table, args: args.table || plan ? undefined : args, plan },
    id,
  );
  const [showsSteps, setShowsSteps] = useState(false);
  const guesses = useGuessParts(datasetId, outline?.guesses ?? [], () => onEdit(call));
  if (outline?.tool !== call.tool)
    return error ? <Notice tone="error">{error.message}</Notice> : <div className="h-6" />;
  if (!outline.arguments) return plan && <PlanChips {...{ plan, columns, outline, guesses, onEdit }} />;
  const steps = plan && (
    <Disclosure open={showsSteps} onToggle={setShowsSteps}>
      {t.steps((plan.steps?.length ?? 0) + 1)}
    </Disclosure>
  );
  return (
    <>
      <ToolChips {...{ call, args, outline, guesses, onEdit }} known={outline.arguments} after={steps} />
      {plan && showsSteps && (
        <div className="flex flex-col gap-1.5 rounded-lg border p-2">
          <PlanChips {...{ columns, outline, onEdit }} plan={outline.plan ?? plan} guesses={[]} />
          <p className="text-muted text-xs">{t.stepsLeaveAnalysis}</p>
        </div>
      )}
    </>
  );
}
