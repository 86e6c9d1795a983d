"use client";

import { Eye, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Action } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import type { Reading } from "@/lib/ingest/review";
import { RowsDialog } from "./rows-dialog";
import { rowsText } from "./rows-text";
import { changeTable, type TableRef } from "./table-api";

type Props = { table: TableRef; version: number; reading: Reading; action: Action };

/** The means to decide which of a file's rows and hidden sheets are read. */
export function LeftOut({ table, version, reading: { options, hiddenSheets }, action }: Props): ReactNode {
  const t = useText(rowsText);
  const [choosing, setChoosing] = useState(false);
  return (
    <div className="flex flex-wrap gap-2">
      <Button small icon={ListChecks} onClick={() => setChoosing(true)}>
        {t.chooseRows}
      </Button>
      {hiddenSheets.map((sheet) => (
        <Button
          key={sheet}
          small
          icon={Eye}
          onClick={() => action.run(() => changeTable(table, "/sheets", "POST", { sheet }))}
        >
          {t.addSheet(sheet)}
        </Button>
      ))}
      {choosing && (
        <RowsDialog
          table={table}
          version={version}
          saved={options.rows ?? []}
          onApply={(rows) => changeTable(table, "/reading", "PUT", { ...options, rows })}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
