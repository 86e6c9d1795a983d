"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { shellText } from "@/components/shell/text";
import { buttonClass } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Empty } from "@/components/ui/page";

export default function NotFound(): ReactNode {
  const t = useText(shellText);
  const home = (
    <Link href="/" className={buttonClass("primary")}>
      {t.newChat}
    </Link>
  );
  return (
    <main className="h-dvh">
      <Empty icon={SearchX} title={t.notFound} hint={t.notFoundHint} actions={home} />
    </main>
  );
}
