import { useState } from "react";
import { useText } from "@/components/ui/locale";
import { resultText } from "../text";

const SHOWN_MILLISECONDS = 2000;

/** `copied` holds for a moment after each copy. */
export function useCopy(): { copy(text: string): Promise<void>; copied: boolean } {
  const t = useText(resultText);
  const [copied, setCopied] = useState(false);
  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch (cause) {
      throw new Error(t.noClipboard, { cause });
    }
    setCopied(true);
    setTimeout(() => setCopied(false), SHOWN_MILLISECONDS);
  }
  return { copy, copied };
}
