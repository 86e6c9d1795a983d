import { type ReactNode, useDeferredValue } from "react";
import { useModule } from "@/components/ui/use-module";
import type { CallChipsProps } from "./call-chips";

const loadChips = (): Promise<typeof import("./call-chips")> => import("./call-chips");

/** A board's tiles have no chips until one is edited, so their code comes when they are first shown. */
export function LazyChips(props: CallChipsProps): ReactNode {
  const Chips = useModule(loadChips)?.CallChips;
  // The figures are painted first.
  const isTime = useDeferredValue(true, false);
  return Chips && isTime ? <Chips {...props} /> : <div className="h-6" />;
}
