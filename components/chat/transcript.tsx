import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { preloadCharts } from "@/components/chart/lazy-chart";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ChatSession } from "./session/session";
import type { Turn } from "./session/turns";
import { chatText } from "./text";
import { TurnView } from "./turn-view";

/** A long chat opens as fast as a short one, because only its last turns are drawn until more are asked for. */
const TURNS_AT_ONCE = 10;

type TranscriptProps = { session: ChatSession; turns: Turn[]; dataset: DatasetDetail };

export function Transcript({ session, turns, dataset }: TranscriptProps): ReactNode {
  const t = useText(chatText);
  const list = useRef<HTMLDivElement>(null);
  const [hidden, setHidden] = useState(Math.max(0, turns.length - TURNS_AT_ONCE));
  const last = turns.at(-1);
  const lastQuestion = turns.findLast(({ question }) => question !== undefined);

  // While the first answer is on its way. A chart that still can't load says so itself.
  useEffect(() => void preloadCharts().catch(() => undefined), []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new turn moves to the top, and its answer grows below
  useLayoutEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [last?.key]);

  return (
    <div data-pane className="relative h-full overflow-y-auto [container-type:size]">
      <div ref={list} role="log" aria-label={t.conversation} className="mx-auto flex max-w-4xl flex-col px-3 sm:px-6">
        {hidden > 0 && (
          <Button small className="mt-4 self-center" onClick={() => setHidden(Math.max(0, hidden - 2 * TURNS_AT_ONCE))}>
            {t.earlier(hidden)}
          </Button>
        )}
        {turns.slice(hidden).map((turn) => (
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
  );
}
