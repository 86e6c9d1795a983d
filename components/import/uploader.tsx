"use client";

import { ClipboardPaste, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { refresh } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import type { Dataset } from "@/lib/datasets/view";
import { FileButton } from "./file-button";
import { useSender } from "./send-file";
import { UploadStatus } from "./upload-status";
import { uploadText } from "./upload-text";
import { useDroppedFiles } from "./use-dropped-files";

export function Uploader({ onUploaded }: { onUploaded(dataset: Dataset): void }): ReactNode {
  const t = useText(uploadText);
  const sender = useSender();
  const [pasting, setPasting] = useState(false);

  async function upload(files: File[]): Promise<void> {
    for (const file of files) {
      const dataset = await sender.send<Dataset>("/api/datasets", file);
      if (!dataset) return;
      void refresh("/api/datasets");
      onUploaded(dataset);
    }
  }
  async function uploadPasted(form: FormData): Promise<void> {
    void upload([new File([String(form.get("cells"))], `${form.get("name")}.tsv`)]);
  }
  const hovering = useDroppedFiles(upload);
  const busy = sender.progress !== undefined;

  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div className="flex items-center gap-1">
        <FileButton
          icon={Upload}
          label={t.upload}
          className="flex-1"
          disabled={busy}
          onFile={(file) => upload([file])}
        />
        <IconButton icon={ClipboardPaste} label={t.paste} disabled={busy} onClick={() => setPasting(true)} />
      </div>
      <UploadStatus sender={sender} />
      {pasting && (
        <FormDialog
          wide
          title={t.paste}
          submitLabel={t.import}
          onSubmit={uploadPasted}
          onClose={() => setPasting(false)}
        >
          <Field label={t.cells} hint={t.cellsHint}>
            <TextArea name="cells" required rows={10} wrap="off" className="font-mono" />
          </Field>
          <Field label={t.datasetName}>
            <Input name="name" required maxLength={200} defaultValue={t.pastedName} />
          </Field>
        </FormDialog>
      )}
      {hovering && (
        <div className="pointer-events-none fixed inset-3 z-50 flex flex-col items-center justify-center gap-1 rounded-2xl border-2 border-accent border-dashed bg-surface/90">
          <Upload aria-hidden className="size-6 text-accent" />
          <p className="font-semibold text-lg">{t.drop}</p>
          <p className="text-[13px] text-muted">{t.formats}</p>
        </div>
      )}
    </div>
  );
}
