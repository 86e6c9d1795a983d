import { Check, Copy, Download, FileSpreadsheet, FileText, Image, LoaderCircle, PenTool } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Action } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { Result } from "@/lib/results/result";
import { isCharted } from "../cells";
import type { Page } from "../table/use-page";
import { resultText } from "../text";
import { saveChart, saveRows, tableText } from "./actions";
import { useCopy } from "./use-copy";

type ExportMenuProps = { result: Result; page: Page; run: Action["run"] };

export function ExportMenu({ result, page, run }: ExportMenuProps): ReactNode {
  const t = useText(resultText);
  const locale = useLocale();
  const { copy, copied } = useCopy();
  const [saving, setSaving] = useState(false);
  function save(work: () => Promise<void>): void {
    setSaving(true);
    void run(work).then(() => setSaving(false));
  }
  const idleIcon = copied ? Check : Download;
  // Not `busy`: a disabled button can't take the focus back from its menu.
  const trigger = (
    <Button
      small
      look="quiet"
      icon={saving ? LoaderCircle : idleIcon}
      className={saving ? "[&>svg]:animate-spin" : undefined}
    >
      <span className="@max-md:sr-only">{copied ? t.copied : t.export}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={Copy} onSelect={() => run(async () => copy(await tableText(result, page, locale)))}>
        {page.held.length < result.rowCount ? t.copyFirst(page.held.length) : t.copyTable}
      </MenuItem>
      {(["csv", "xlsx"] as const).map((format) => (
        <MenuItem
          key={format}
          icon={format === "csv" ? FileText : FileSpreadsheet}
          onSelect={() => save(() => saveRows(result, format, locale, page.sort))}
        >
          {t[format]}
        </MenuItem>
      ))}
      {isCharted(result) &&
        (["png", "svg"] as const).map((format) => (
          <MenuItem
            key={format}
            icon={format === "png" ? Image : PenTool}
            onSelect={() => save(() => saveChart(result, format, locale))}
          >
            {t[format]}
          </MenuItem>
        ))}
    </Menu>
  );
}
