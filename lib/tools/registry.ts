import { appError } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { analysisTools } from "./analysis";
import { BUSINESS } from "./business";
import { checkData } from "./cleaning/check-data";
import { employeeTools } from "./employees";
import { queryTool } from "./query";
import type { AnyTool } from "./tool";

export const TOOLS: AnyTool[] = [queryTool, ...employeeTools, ...BUSINESS, ...analysisTools, checkData];

export function toolsFor(schema: DatasetSchema): AnyTool[] {
  return TOOLS.filter((tool) => tool.fits?.(schema) ?? true);
}

/** A tool that does not fit the dataset is still found: its `prepare` says what is missing. */
export function findTool(name: string): AnyTool {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw appError(404, msg("unknown-tool", { name, known: TOOLS.map((known) => known.name) }));
  return tool;
}
