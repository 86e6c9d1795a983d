"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { Sender } from "./send-file";
import { uploadText } from "./upload-text";

export function UploadStatus({ sender: { progress, error, cancel } }: { sender: Sender }): ReactNode {
  const t = useText(uploadText);
  if (!progress) return <Notice tone="error">{error}</Notice>;
  const percent = Math.floor(progress.sent * 100);
  const label = percent < 100 ? t.sending(progress.name, percent) : t.reading(progress.name);
  return (
    <div className="flex items-center gap-2">
      <div className="min-w-0 flex-1">
        <p className="truncate text-muted text-xs">{label}</p>
        <div
          role="progressbar"
          aria-label={label}
          aria-valuenow={percent}
          className="mt-1 h-1.5 overflow-hidden rounded-full bg-sunken"
        >
          <div
            className={clsx("h-full bg-accent transition-[width]", percent === 100 && "animate-pulse")}
            style={{ width: `${percent}%` }}
          />
        </div>
      </div>
      <IconButton icon={X} label={t.cancelUpload} onClick={cancel} />
    </div>
  );
}
