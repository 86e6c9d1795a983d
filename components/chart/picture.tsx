import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { LocaleProvider, textIn } from "@/components/ui/locale";
import type { Locale } from "@/lib/present/locale";
import type { Result } from "@/lib/results/result";
import { INK, inLightTheme, MUTED, SURFACE } from "./palette";
import { PlotView } from "./plot-view";
import { chartText } from "./text";
import { toPlot } from "./to-plot";

const WIDTH = 760;
const PADDING = 16;
/** A picture can't use the page's own typeface. */
const FONTS = 'system-ui, "PingFang SC", "Microsoft YaHei", sans-serif';
const PNG_SCALE = 2;

function svgElement(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** Recharts lays out over several frames, and says nothing when it is done. A chart may have no marks at all. */
async function settled(stage: Element): Promise<void> {
  let quietFrames = 0;
  while (quietFrames < (stage.querySelector("[data-mark]") ? 3 : 30)) {
    const before = stage.innerHTML;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    quietFrames = stage.innerHTML === before ? quietFrames + 1 : 0;
  }
}

/** Gathers the drawings and the text between them into one picture, each where the page laid it. */
function flatten(stage: HTMLElement): SVGElement {
  const origin = stage.getBoundingClientRect();
  const [width, height] = [origin.width, Math.ceil(origin.height)];
  const picture = svgElement("svg", { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONTS });
  picture.append(svgElement("rect", { width, height, fill: SURFACE }));
  for (const part of stage.querySelectorAll("svg, [data-label]")) {
    const box = part.getBoundingClientRect();
    const [x, y] = [box.left - origin.left, box.top - origin.top];
    const piece = svgElement("svg", { x, y, width: box.width + 2, height: box.height });
    if (part instanceof SVGElement) piece.append(...part.cloneNode(true).childNodes);
    else {
      const { fontSize, fontWeight, color } = getComputedStyle(part);
      const text = svgElement("text", {
        y: "50%",
        dy: "0.35em",
        "font-size": fontSize,
        "font-weight": fontWeight,
        fill: color,
      });
      text.textContent = part.textContent;
      piece.append(text);
    }
    picture.append(piece);
  }
  return picture;
}

/** A result's chart as an SVG file, in light colours and at one size, whatever the page's theme and width. */
export async function chartSvg(result: Result, locale: Locale): Promise<string | undefined> {
  const plot = toPlot(result, { t: textIn(chartText, locale), locale });
  if (!plot) return undefined;
  const stage = document.body.appendChild(document.createElement("div"));
  stage.inert = true;
  stage.style.cssText = inLightTheme(
    `position: fixed; top: 0; left: -9999px; padding: ${PADDING}px; font-family: ${FONTS}; --ink: ${INK}; --muted: ${MUTED}`,
  );
  const root = createRoot(stage);
  try {
    flushSync(() =>
      root.render(
        <LocaleProvider locale={locale}>
          <div style={{ width: WIDTH }}>
            <PlotView plot={plot} width={WIDTH} />
          </div>
        </LocaleProvider>,
      ),
    );
    await settled(stage);
    // XML has no way to write control characters, which a label may hold.
    return inLightTheme(new XMLSerializer().serializeToString(flatten(stage))).replace(/\p{Cc}/gu, " ");
  } finally {
    root.unmount();
    stage.remove();
  }
}

export async function toPng(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
