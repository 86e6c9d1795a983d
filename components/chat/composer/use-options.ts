import { useApi } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { useDebounced } from "@/components/ui/use-debounced";
import { wordBefore } from "./completion";
import { composerText, toolText } from "./text";

export type Option = { kind: "tool" | "word"; text: string; hint: string };
type Completion = { text: string; kind: "column" | "value" | "metric"; column?: string };

const TOOL_CHOICES = ["auto", "none", "required"].map((name) => ({ name, description: "" }));
const MOST_WORDS = 6;

/** What can be picked at the caret: tools after a leading `/`, else column names and values. */
export function useOptions(datasetId: string | undefined, before: string): Option[] {
  const t = useText(composerText);
  const toolHints = new Map(Object.entries(useText(toolText)));
  const toolSearch = before.match(/^\/(\w*)$/)?.[1]?.toLowerCase();
  const word = toolSearch === undefined ? wordBefore(before) : "";
  const prefix = useDebounced(word, 80);
  const path = `/api/datasets/${datasetId}`;
  const tools = useApi<{ tools: typeof TOOL_CHOICES }>(toolSearch === undefined ? null : `${path}/tools`).data?.tools;
  const completions = useApi<{ completions: Completion[] }>(
    prefix ? `${path}/completions?prefix=${encodeURIComponent(prefix)}` : null,
    { keepPreviousData: true },
  ).data?.completions;

  if (toolSearch !== undefined) {
    return [...TOOL_CHOICES, ...(tools ?? [])]
      .filter(({ name }) => name.includes(toolSearch))
      .map(({ name, description }) => ({ kind: "tool", text: name, hint: toolHints.get(name) ?? description }));
  }
  // The reply may be to an earlier keystroke, so it is checked against this one.
  const fits = (text: string): boolean => text.includes(word.toLowerCase()) && !before.toLowerCase().endsWith(text);
  return (word && completions ? completions : [])
    .filter(({ text }) => fits(text.toLowerCase()))
    .slice(0, MOST_WORDS)
    .map(({ text, kind, column }) => ({ kind: "word", text, hint: (kind === "value" && column) || t[kind] }));
}
