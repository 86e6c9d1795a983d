import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ChatSession } from "./session/session";
import type { Turn } from "./session/turns";
import { chatText } from "./text";
import { TurnView } from "./turn-view";

const EARLIER_AT_ONCE = 20;

type TranscriptProps = { session: ChatSession; turns: Turn[]; earlier: number; dataset: DatasetDetail };

export function Transcript({ session, turns, earlier, dataset }: TranscriptProps): ReactNode {
  const t = useText(chatText);
  const list = useRef<HTMLDivElement>(null);
  const { run, busy, error } = useAction();
  const last = turns.at(-1);
  const lastQuestion = turns.findLast(({ question }) => question !== undefined);
  const found = Number(useSearchParams().get("turn")?.match(/^\d+$/) ?? Number.NaN);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new turn moves to the top, and its answer grows below
  useLayoutEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [last?.key]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `run` is new at each render
  useEffect(() => {
    if (Number.isNaN(found)) return;
    if (found < earlier) return void run(() => session.showFrom(found));
    list.current?.children[found - earlier]?.scrollIntoView({ block: "start" });
    history.replaceState(null, "", location.pathname);
  }, [found, earlier, session]);

  const showEarlier = (): Promise<void> => run(() => session.showFrom(Math.max(0, earlier - EARLIER_AT_ONCE)));
  return (
    <div data-pane className="relative h-full scroll-pb-10 overflow-y-auto [container-type:size]">
      <div className="mx-auto flex max-w-4xl flex-col px-3 sm:px-6">
        {earlier > 0 && (
          <Button small busy={busy} className="mt-4 self-center" onClick={showEarlier}>
            {t.earlier(earlier)}
          </Button>
        )}
        <Notice tone="error" className="mt-2">
          {error}
        </Notice>
        <div ref={list} role="log" aria-label={t.conversation}>
          {turns.map((turn) => (
            <TurnView
              key={turn.key}
              turn={turn}
              session={session}
              dataset={dataset}
              last={turn === last}
              canRetry={turn === lastQuestion}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
