import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import type { ChatSession } from "../session/session";
import { partText } from "./text";

export const CHIP =
  "wrap-anywhere rounded-2xl border bg-surface px-3 py-1 text-left text-[13px] transition-colors hover:border-accent hover:text-accent disabled:opacity-50";

export function Suggestions({ questions, session }: { questions: string[]; session: ChatSession }): ReactNode {
  const t = useText(partText);
  if (questions.length === 0) return null;
  return (
    <ul aria-label={t.askNext} className="flex flex-wrap gap-1.5">
      {questions.map((text) => (
        <li key={text}>
          <button type="button" className={CHIP} onClick={() => session.act({ type: "ask", text, suggested: true })}>
            {text}
          </button>
        </li>
      ))}
    </ul>
  );
}
