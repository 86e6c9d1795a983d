import { FileCode, FileDown, FileSpreadsheet, FileText, Presentation, Printer } from "lucide-react";
import { type ComponentProps, type ReactNode, type Ref, useImperativeHandle } from "react";
import { request, useAction } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { saveFile } from "./save-file";
import { reportText } from "./text";

const FORMATS = { pptx: Presentation, docx: FileText, xlsx: FileSpreadsheet, pdf: Printer, html: FileCode };
type Format = keyof typeof FORMATS;

export type Exporter = { send(format: Format): void };
type ReportButtonProps = Pick<ComponentProps<typeof Button>, "look" | "small"> & {
  /** Of a board or a chat, in the API. */
  path: string;
  title: string;
  /** Leaves only the icon on a phone. */
  tight?: boolean;
  ref?: Ref<Exporter>;
};

export function ReportButton({ path, title, tight, ref, ...button }: ReportButtonProps): ReactNode {
  const t = useText(reportText);
  const { run, busy, error } = useAction();
  const send = (format: Format): Promise<void> =>
    run(async () => {
      if (format === "html" || format === "pdf") return (await import("./download-report")).sendPage(path, format);
      // Not a link, so that a failure is told here and a long board shows that it is being made.
      const file = await (await request(`${path}/export?format=${format}`)).blob();
      saveFile(file, `${title.slice(0, 80).trim() || "report"}.${format}`);
    });
  useImperativeHandle(ref, () => ({ send }));
  return (
    <>
      {error && (
        <span role="alert" title={error} className="truncate text-danger text-xs">
          {error}
        </span>
      )}
      <Menu
        trigger={
          <Button {...button} icon={FileDown} busy={busy}>
            <span className={tight ? "max-sm:sr-only" : undefined}>{t.exportReport}</span>
          </Button>
        }
      >
        {(Object.keys(FORMATS) as Format[]).map((format) => (
          <MenuItem key={format} icon={FORMATS[format]} onSelect={() => send(format)}>
            {t[format]}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
