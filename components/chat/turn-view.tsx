import clsx from "clsx";
import { CornerDownRight } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { Loading } from "@/components/ui/notice";
import { Failure } from "./parts/failure";
import { PartView } from "./parts/part-view";
import { Suggestions } from "./parts/suggestions";
import { partText } from "./parts/text";
import type { TurnProps } from "./parts/turn-props";
import { partKey, partsOf } from "./session/turns";
import { TurnFooter } from "./turn-footer";

/** Memoised, so that a streaming answer redraws only its own turn. */
export const TurnView = memo(function TurnView(props: TurnProps): ReactNode {
  const { turn, session, last, canRetry } = props;
  const { key, question, parts, busy = false, unsent, about } = turn;
  const t = useText(partText);
  const computing = partsOf(turn, "call").some(({ result, failure, asks }) => !result && !failure && !asks);
  // Once the server has stored a question, sending it again would make a second turn.
  const stored = unsent?.action.type === "ask" && about !== undefined;
  const resend = (): unknown =>
    unsent && session.act(stored ? { type: "retry", turnId: about.turnId } : unsent.action, key);

  return (
    <section className={clsx("flex flex-col gap-2.5 pt-5 pb-4", last && "min-h-[100cqh]")}>
      <h2 className="wrap-anywhere flex items-center gap-1.5 whitespace-pre-wrap font-semibold text-base">
        {question ?? (
          <>
            <CornerDownRight aria-hidden className="size-4 text-muted" />
            {t.drillDown}
          </>
        )}
      </h2>
      <div data-testid="answer" aria-busy={busy} className="flex min-w-0 flex-col gap-2.5">
        {parts.map((part) => (
          <PartView key={partKey(part)} part={part} {...props} />
        ))}
        {busy && <Loading label={computing ? t.computing : t.thinking} />}
        {unsent && (
          <Failure
            quiet={!unsent.reason}
            message={unsent.reason ?? t.stopped}
            onRetry={canRetry || !stored ? resend : undefined}
          />
        )}
        {!busy && about && <TurnFooter {...props} />}
        {!busy && last && (
          <Suggestions questions={partsOf(turn, "suggestions").at(-1)?.questions ?? []} session={session} />
        )}
      </div>
    </section>
  );
});
