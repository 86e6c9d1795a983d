import clsx from "clsx";
import { type ComponentType, type ReactNode, useDeferredValue, useEffect, useRef, useState } from "react";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { uiText } from "@/components/ui/text";
import type { ChartViewProps } from "./chart-view";

type Size = { width: number; height: number };

let loaded: ComponentType<ChartViewProps> | undefined;

/** Fetches the chart library. Call it when a chart is likely soon, so that no answer waits for it. */
export async function preloadCharts(): Promise<void> {
  loaded = (await import("./chart-view")).ChartView;
}

type LazyChartProps = Pick<ChartViewProps, "result" | "onPick"> & {
  /** Takes the height that its flex parent has to spare. */
  fill?: boolean;
};

/** Loads and draws a chart only once it is near the screen, so that a long chat opens quickly. */
export function LazyChart({ fill, result, onPick }: LazyChartProps): ReactNode {
  const t = useText(uiText);
  // After an edit, the sentence and the table don't wait for the chart.
  const drawn = useDeferredValue(result);
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const resize = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.offsetHeight }));
    // The margin must reach through the scrolling pane that the chart lies in.
    const margins = { rootMargin: "600px", scrollMargin: "600px" };
    const near = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      near.disconnect();
      preloadCharts().then(
        () => resize.observe(element),
        () => setFailed(true),
      );
    }, margins);
    near.observe(element);
    return () => {
      near.disconnect();
      resize.disconnect();
    };
  }, []);
  const View = loaded;
  const ready = View && size && size.width > 0;
  return (
    <div ref={box} className={clsx("min-w-0", fill && "flex-1", !ready && (fill ? "min-h-48" : "h-65"))}>
      {ready && (
        <View
          result={drawn}
          onPick={drawn === result ? onPick : undefined}
          width={size.width}
          height={fill ? size.height : undefined}
        />
      )}
      <Notice tone="error">{failed && t.unreachable}</Notice>
    </div>
  );
}
