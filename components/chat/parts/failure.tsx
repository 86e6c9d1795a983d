import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";

type FailureProps = { message: string; quiet?: boolean; retryLabel?: string; retryHint?: string; onRetry?(): void };

export function Failure({ message, quiet, retryLabel, retryHint, onRetry }: FailureProps): ReactNode {
  const t = useText(uiText);
  return (
    <Notice tone={quiet ? "info" : "error"}>
      <div className="flex flex-wrap items-start justify-between gap-2">
        <p className="min-w-0 flex-1 basis-56">{message}</p>
        {onRetry && (
          <Button small icon={RotateCw} title={retryHint} className="-my-1 text-ink" onClick={onRetry}>
            {retryLabel ?? t.retry}
          </Button>
        )}
      </div>
    </Notice>
  );
}
