"use client";

import clsx from "clsx";
import { PanelLeft, SquarePen, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { buttonClass, IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { BoardList } from "./board-list";
import { ChatList } from "./chat-list";
import { DatasetList } from "./dataset-list";
import { Logo } from "./logo";
import { Preferences } from "./preferences";
import { PickFile } from "./shell-context";
import { shellText } from "./text";
import { usePlace } from "./use-place";

/** The frame of every page: a sidebar, which on a narrow screen is a drawer. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const t = useText(shellText);
  const place = usePlace();
  const sidebar = useRef<HTMLElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const newChat = place.datasetId ? `/?dataset=${place.datasetId}` : "/";

  // biome-ignore lint/correctness/useExhaustiveDependencies: going anywhere closes the drawer
  useEffect(() => setOpen(false), [place.href]);
  useEffect(() => {
    if (!open) return;
    sidebar.current?.querySelector("button")?.focus();
    return () => opener.current?.focus();
  }, [open]);
  const pickFile = useCallback(() => {
    // The upload's progress shows in the sidebar.
    if (opener.current?.checkVisibility()) setOpen(true);
    sidebar.current?.querySelector<HTMLInputElement>("input[type=file]")?.click();
  }, []);

  return (
    <div className="flex h-dvh overflow-hidden">
      <a href="#content" className={clsx(buttonClass("primary"), "fixed top-2 left-2 z-50 not-focus:-translate-y-20")}>
        {t.skip}
      </a>
      {open && <div aria-hidden className="fixed inset-0 z-30 bg-black/40" onClick={() => setOpen(false)} />}
      <nav
        ref={sidebar}
        aria-label={t.navigation}
        onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && setOpen(false)}
        onClick={(event) => (event.target as Element).closest("a") && setOpen(false)}
        className={clsx(
          "z-40 flex w-72 shrink-0 flex-col border-r bg-side max-md:fixed max-md:inset-y-0 max-md:shadow-xl md:w-60",
          !open && "max-md:hidden",
        )}
      >
        <div className="flex h-12 shrink-0 items-center justify-between px-3.5">
          <Logo />
          <IconButton icon={X} label={t.closeMenu} className="md:hidden" onClick={() => setOpen(false)} />
        </div>
        <Link href={newChat} prefetch={false} className={clsx(buttonClass(), "mx-2.5 mb-1 shadow-xs")}>
          <SquarePen aria-hidden className="size-3.5" />
          {t.newChat}
        </Link>
        <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-2.5 py-2">
          <DatasetList place={place} />
          <BoardList place={place} />
          <ChatList place={place} />
        </div>
        <Preferences />
      </nav>
      <div inert={open} className="flex min-w-0 flex-1 flex-col">
        <header className="flex h-11 shrink-0 items-center justify-between border-b px-2 md:hidden">
          <IconButton ref={opener} icon={PanelLeft} label={t.openMenu} onClick={() => setOpen(true)} />
          <Logo />
          <Link href={newChat} prefetch={false} aria-label={t.newChat} className={buttonClass("quiet", true)}>
            <SquarePen aria-hidden className="size-4" />
          </Link>
        </header>
        <main id="content" tabIndex={-1} className="min-h-0 flex-1 outline-none">
          <PickFile value={pickFile}>{children}</PickFile>
        </main>
      </div>
    </div>
  );
}
