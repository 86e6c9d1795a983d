import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { ColumnSchema, TableSchema } from "@/lib/datasets/dataset";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { CleanStep } from "@/lib/plan/plan";
import { newStep, OPS, suits } from "./new-step";
import { KeepDialog } from "./step-dialog";
import { cleaningText } from "./text";

type Trigger = ReactElement<ComponentProps<"button">>;
export type StepMenus = { menu(trigger: Trigger, column?: ColumnSchema): ReactNode; dialog: ReactNode };

/** Menus of the steps that can be added to a table, or about one column. Their dialog outlives a column that it renames. */
export function useStepMenus(dataset: DatasetDetail, table: TableSchema): StepMenus {
  const t = useText(cleaningText);
  const [step, setStep] = useState<CleanStep>();
  const menu: StepMenus["menu"] = (trigger, column) => (
    <Menu trigger={trigger}>
      {OPS.filter((op) => op !== "lookup" || dataset.tables.length > 1).map((op) => {
        const subject = (column ? [column] : table.columns).find((one) => !one.saved && suits(op, one));
        return (
          subject && (
            <MenuItem key={op} onSelect={() => setStep(newStep(op, subject, !!column, t))}>
              {t.op(op)}
            </MenuItem>
          )
        );
      })}
    </Menu>
  );
  const ref = { datasetId: dataset.id, table: table.name };
  return {
    menu,
    dialog: step && <KeepDialog keeping={{ table: ref, add: [step] }} onClose={() => setStep(undefined)} />,
  };
}
