import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { useModule } from "@/components/ui/use-module";
import type { ChatParts } from "@/lib/present/chat-view";
import { partText } from "./text";

const loadMarkdown = (): Promise<typeof import("./markdown")> => import("./markdown");

export function Prose({ text, unsupported }: ChatParts["prose"]): ReactNode {
  const t = useText(partText);
  const Markdown = useModule(loadMarkdown)?.Markdown;
  if (!Markdown) return null;
  return (
    <div className="prose wrap-anywhere">
      <Markdown text={text} marks={unsupported} markLabel={t.unsupported} />
      {unsupported.length > 0 && (
        <p className="flex gap-1.5 text-warn text-xs">
          <TriangleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
          {t.unsupportedHint}
        </p>
      )}
    </div>
  );
}
