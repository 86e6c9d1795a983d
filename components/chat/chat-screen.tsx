"use client";

import { CircleAlert, Upload } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useCallback, useContext, useEffect, useRef } from "react";
import { preloadCharts } from "@/components/chart/lazy-chart";
import { PickFile } from "@/components/shell/shell-context";
import { rememberDataset, usePlace } from "@/components/shell/use-place";
import { useApi } from "@/components/ui/api";
import { Button, buttonClass } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Empty } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";
import { useModule } from "@/components/ui/use-module";
import type { Dataset, DatasetDetail } from "@/lib/datasets/view";
import { ChatFrame } from "./chat-frame";
import { Composer, type ComposerHandle, type Question } from "./composer/composer";
import { ModelLine } from "./model-line";
import { ChatSession, loadExchange } from "./session/session";
import { useChatSession } from "./session/use-chat-session";
import { chatText } from "./text";
import { Welcome } from "./welcome";

const loadTranscript = (): Promise<typeof import("./transcript")> => import("./transcript");

/** A new chat and a stored one are one screen, so that the first question changes only the address. */
export function ChatScreen(): ReactNode {
  const place = usePlace();
  const { session, turns, earlier = 0, ...chat } = useChatSession(place.chatId);
  const datasetId = chat.datasetId ?? place.datasetId;
  const { data: dataset, error } = useApi<DatasetDetail>(datasetId ? `/api/datasets/${datasetId}` : null);
  const list = useApi<{ datasets: Dataset[] }>("/api/datasets");
  const composer = useRef<ComposerHandle>(null);
  const insertName = useCallback((name: string) => composer.current?.insert(name), []);
  // Fetched after the first paint, and so ready before the first question.
  const Transcript = useModule(loadTranscript)?.Transcript;
  useModule(loadExchange);
  // A chart that still can't load says so itself.
  useEffect(() => void preloadCharts().catch(() => undefined), []);
  useEffect(() => dataset && rememberDataset(dataset.id), [dataset]);

  function ask(question: Question): void {
    // The address changes at once and the screen a moment later, so a second click can still find a starter.
    if (!session && location.pathname.startsWith("/chats/")) return;
    const target = session ?? (dataset && ChatSession.start(dataset.id));
    if (!target) return;
    void target.act({ type: "ask", ...question });
    if (!session) history.replaceState(null, "", `/chats/${target.id}`);
  }

  const failure = chat.error ?? (dataset ? undefined : (error ?? list.error));
  if (failure) return <CannotOpen reason={failure.message} />;
  if (!datasetId && !place.chatId && list.data) return <NoData />;

  let content: ReactNode = <Placeholder />;
  if (dataset && !session) content = <Welcome dataset={dataset} onAsk={ask} />;
  if (dataset && session && turns && Transcript) {
    content = <Transcript key={session.id} {...{ session, turns, earlier, dataset }} />;
  }
  return (
    <ChatFrame dataset={dataset} chatId={place.chatId} turns={turns} onColumn={insertName}>
      <div className="min-h-0 flex-1">{content}</div>
      <div className="relative mx-auto w-full max-w-4xl px-3 py-2 sm:px-6">
        <Composer
          ref={composer}
          datasetId={session && !turns ? undefined : dataset?.id}
          place={place.href}
          busy={turns?.some(({ busy }) => busy) ?? false}
          previous={turns?.findLast(({ question }) => question)?.question}
          onAsk={ask}
          onStop={() => session?.stop()}
        />
        <ModelLine dataset={dataset} />
      </div>
    </ChatFrame>
  );
}

function Placeholder(): ReactNode {
  const t = useText(uiText);
  return (
    <div role="status" aria-label={t.loading} className="mx-auto flex max-w-4xl animate-pulse flex-col gap-3 p-6">
      <div className="h-5 w-1/2 rounded bg-sunken" />
      <div className="h-56 rounded-xl bg-sunken" />
    </div>
  );
}

function CannotOpen({ reason }: { reason: string }): ReactNode {
  const t = { ...useText(uiText), ...useText(chatText) };
  const actions = (
    <>
      <Button onClick={() => location.reload()}>{t.retry}</Button>
      <Link href="/" className={buttonClass("primary")}>
        {t.newChat}
      </Link>
    </>
  );
  return <Empty icon={CircleAlert} title={t.cannotOpen} hint={reason} actions={actions} />;
}

function NoData(): ReactNode {
  const t = useText(chatText);
  const pickFile = useContext(PickFile);
  const upload = (
    <Button look="primary" onClick={pickFile}>
      {t.ownData}
    </Button>
  );
  return <Empty icon={Upload} title={t.noData} hint={t.ownDataHint} actions={upload} />;
}
