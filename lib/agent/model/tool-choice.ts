import type { ToolChoice, ToolSet } from "ai";
import { badInput } from "@/lib/base/errors";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { builtInTools, type OfferedTool } from "../gate/tools";
import { allowedTools } from "../outside/servers";

const MODES = ["auto", "none", "required"] as const;

/** The tool that the user's choice names, unless it is a mode. */
export function namedTool(choice = "auto"): string | undefined {
  return MODES.some((mode) => mode === choice) ? undefined : choice;
}

export function toToolChoice(choice: string): ToolChoice<ToolSet> {
  return MODES.find((mode) => mode === choice) ?? { type: "tool", toolName: choice };
}

export async function choosableTools(dataset: StoredDataset): Promise<OfferedTool[]> {
  return [...builtInTools(dataset), ...(await allowedTools())];
}

export async function checkToolChoice(dataset: StoredDataset, choice?: string): Promise<void> {
  const name = namedTool(choice);
  if (!name) return;
  const known = (await choosableTools(dataset)).map((tool) => tool.name);
  if (!known.includes(name)) throw badInput(msg("unknown-tool", { name, known }));
}
