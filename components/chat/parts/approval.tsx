import clsx from "clsx";
import { Plug } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { reveal } from "@/components/ui/reveal";
import { CodeBlock } from "./code-block";
import { partText } from "./text";
import type { PartProps } from "./turn-props";

export function Approval({ data, session, turn }: PartProps<"approval">): ReactNode {
  const { eventId, server, tool, args, state, ended, output } = data;
  const t = useText(partText);
  const wentWrong = ended === "failed" || ended === "unanswered";
  const decide = (approved: boolean): unknown => session.act({ type: "approve", eventId, approved }, turn.key);
  return (
    <div
      ref={state === "waiting" ? reveal : undefined}
      className={clsx(
        "flex scroll-mb-6 flex-col gap-3 rounded-xl border bg-surface p-4",
        state === "waiting" && "border-accent",
      )}
    >
      <p className="wrap-anywhere flex gap-2">
        <Plug aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
        {t.wantsToCall(tool, server)}
      </p>
      <CodeBlock>{JSON.stringify(args, null, 2)}</CodeBlock>
      {state === "waiting" && (
        <div className="flex gap-2">
          <Button look="primary" disabled={turn.busy} onClick={() => decide(true)}>
            {t.approve}
          </Button>
          <Button disabled={turn.busy} onClick={() => decide(false)}>
            {t.deny}
          </Button>
        </div>
      )}
      {state !== "waiting" && !wentWrong && (
        <p className={clsx("font-medium text-[13px]", ended === "ok" ? "text-good" : "text-muted")}>{t[state]}</p>
      )}
      {wentWrong && (
        <Notice tone="error">
          <p className="font-medium">{ended === "failed" ? t.callFailed : t.callUnanswered}</p>
          {output}
        </Notice>
      )}
      {ended === "ok" && (
        <details>
          <summary className="mb-1 text-[13px] text-muted">{t.toolReply}</summary>
          <CodeBlock>{output ?? ""}</CodeBlock>
        </details>
      )}
    </div>
  );
}
