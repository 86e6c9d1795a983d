"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { shellText } from "./text";

const TABS = ["model", "tools", "connections", "accounts", "audit"] as const;

export function SettingsTabs(): ReactNode {
  const t = useText(shellText);
  const pathname = usePathname();
  return (
    <nav aria-label={t.settings} className="shrink-0 border-b">
      <div className="mx-auto flex max-w-6xl flex-wrap gap-x-3 px-3 sm:gap-x-5 sm:px-6">
        {TABS.map((tab) => (
          <Link
            key={tab}
            href={`/settings/${tab}`}
            prefetch={false}
            aria-current={pathname === `/settings/${tab}` ? "page" : undefined}
            className={clsx(
              "-mb-px flex h-12 items-center border-transparent border-b-2 text-[13px] text-muted hover:text-ink",
              "aria-[current]:border-accent aria-[current]:font-medium aria-[current]:text-ink",
            )}
          >
            {t[tab]}
          </Link>
        ))}
      </div>
    </nav>
  );
}
