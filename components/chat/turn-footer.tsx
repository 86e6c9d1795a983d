import { BadgeCheck, Eye, ListChecks, RotateCw, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, refresh, useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { verifiedEntry } from "@/lib/datasets/verified";
import { ModelSaw } from "./model-saw";
import { partText } from "./parts/text";
import type { TurnProps } from "./parts/turn-props";
import { partsOf } from "./session/turns";

/** Who answered, and the ways to check, confirm or repeat the answer. */
export function TurnFooter({ turn, session, dataset, canRetry }: TurnProps): ReactNode {
  const t = useText(partText);
  const [showRequests, setShowRequests] = useState(false);
  const { run, busy, error } = useAction();
  const { question, about } = turn;
  if (question === undefined || !about) return null;

  const resultIds = partsOf(turn, "call").flatMap(({ result }) => (result ? [result.id] : []));
  const failed = turn.unsent !== undefined || partsOf(turn, "failure").length > 0;
  const verified = verifiedEntry(dataset.meanings, question) !== undefined;
  const authors = {
    model: { Icon: Sparkles, label: about.model, hint: t.modelHint },
    planner: { Icon: ListChecks, label: t.ruleBased, hint: t.ruleBasedHint },
    verified: { Icon: BadgeCheck, label: t.verifiedAnswer, hint: t.verifiedHint },
    user: undefined,
  };
  const author = about.answeredBy && authors[about.answeredBy];

  async function toggleVerified(text: string): Promise<void> {
    const path = `/api/datasets/${dataset.id}`;
    if (verified) await api(`${path}/verified?question=${encodeURIComponent(text)}`, "DELETE");
    else await api(`${path}/verified`, "POST", { question: text, resultIds });
    await refresh(path);
  }

  return (
    <>
      <div className="-mt-1 flex flex-wrap items-center gap-x-0.5 text-muted text-xs">
        {author && (
          <span title={author.hint} className="mr-auto flex h-7 min-w-0 items-center gap-1.5 px-1">
            <author.Icon aria-hidden className="size-3.5 shrink-0" />
            <span className="truncate">{author.label}</span>
          </span>
        )}
        <Button look="quiet" small icon={Eye} onClick={() => setShowRequests(true)}>
          {t.modelSaw}
        </Button>
        {dataset.owned && resultIds.length > 0 && (
          <Button
            look="quiet"
            small
            icon={BadgeCheck}
            title={t.verifiedHint}
            aria-pressed={verified}
            className="aria-pressed:text-good"
            onClick={() => busy || run(() => toggleVerified(question))}
          >
            {verified ? t.verified : t.markVerified}
          </Button>
        )}
        {canRetry && !failed && about.answeredBy === "model" && (
          <Button
            look="quiet"
            small
            icon={RotateCw}
            onClick={() => session.act({ type: "retry", turnId: about.turnId }, turn.key)}
          >
            {t.askAgain}
          </Button>
        )}
      </div>
      <Notice tone="error">{error}</Notice>
      {showRequests && <ModelSaw chatId={session.id} turnId={about.turnId} onClose={() => setShowRequests(false)} />}
    </>
  );
}
