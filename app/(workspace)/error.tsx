"use client";

import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { shellText } from "@/components/shell/text";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Empty } from "@/components/ui/page";
import { uiText } from "@/components/ui/text";

export default function PageFault(): ReactNode {
  const t = { ...useText(uiText), ...useText(shellText) };
  // A reload also mends the usual cause: scripts from before an upgrade.
  const reload = <Button onClick={() => location.reload()}>{t.retry}</Button>;
  return <Empty icon={CircleAlert} title={t.crashed} hint={t.crashedHint} actions={reload} />;
}
