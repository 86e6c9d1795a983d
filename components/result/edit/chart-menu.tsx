import { ChartColumn, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Menu } from "@/components/ui/menu";
import { useModule } from "@/components/ui/use-module";
import { isNumeric } from "@/lib/present/column-kind";
import type { Result } from "@/lib/results/result";
import { isAmount } from "../cells";
import type { ItemsProps } from "./chart-items";
import { editText } from "./text";

const loadItems = (): Promise<typeof import("./chart-items")> => import("./chart-items");

/** Only an open menu has its items made. */
function Items({ of, ...props }: ItemsProps & { of: "ChartItems" | "TableItems" }): ReactNode {
  const Loaded = useModule(loadItems)?.[of];
  return Loaded && <Loaded {...props} />;
}

function takesWishes({ plan, call, columns }: Result): boolean {
  return Boolean(plan || call.tool === "run_sql") && columns.some(isNumeric);
}

export function ChartMenu(props: ItemsProps): ReactNode {
  const t = useText(editText);
  const { rowCount, columns } = props.result;
  // One row can still be a funnel or a bridge, if it is all figures.
  const drawable = rowCount > 1 || (rowCount === 1 && columns.length > 2 && columns.every(isAmount));
  if (!takesWishes(props.result) || !drawable) return null;
  const trigger = (
    <Button small look="quiet" icon={ChartColumn}>
      <span className="@max-md:sr-only">{t.chart}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <Items of="ChartItems" {...props} />
    </Menu>
  );
}

export function TableMenu(props: ItemsProps): ReactNode {
  const t = useText(editText);
  if (!takesWishes(props.result)) return null;
  const trigger = (
    <Button small look="quiet" icon={Table2}>
      <span className="@max-md:sr-only">{t.layout}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <Items of="TableItems" {...props} />
    </Menu>
  );
}
