import type { ReactNode } from "react";
import { useApi } from "@/components/ui/api";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Result } from "@/lib/results/result";
import type { Run } from "../use-history";
import { PlanChips } from "./plan-chips";
import { TOOL_ARGUMENTS } from "./tool-arguments";
import { ToolChips } from "./tool-chips";

type CallChipsProps = { result: Pick<Result, "datasetId" | "call" | "plan" | "columns">; onEdit: Run };

/** How a result's question was read, as chips that change it. SQL has none: it is edited as SQL. */
export function CallChips({ result, onEdit }: CallChipsProps): ReactNode {
  const { data: dataset } = useApi<DatasetDetail>(`/api/datasets/${result.datasetId}`);
  const { plan, columns, call } = result;
  const known = TOOL_ARGUMENTS.get(call.tool);
  if (!dataset) return (plan || known) && <div className="h-6" />;
  if (plan) return <PlanChips {...{ plan, columns, dataset, onEdit }} />;
  return known && <ToolChips {...{ call, known, dataset, onEdit }} />;
}
