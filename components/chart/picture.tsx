import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { LocaleProvider, textIn } from "@/components/ui/locale";
import type { Locale } from "@/lib/present/locale";
import type { Result } from "@/lib/results/result";
import { loadKind } from "./kinds";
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
  function place({ left, top, width, height }: DOMRect, ...contents: Node[]): void {
    const piece = svgElement("svg", { x: left - origin.left, y: top - origin.top, width: width + 2, height });
    piece.append(...contents);
    picture.append(piece);
  }
  for (const part of stage.querySelectorAll("svg, [data-label]")) {
    if (part instanceof SVGElement) {
      place(part.getBoundingClientRect(), ...part.cloneNode(true).childNodes);
      continue;
    }
    const { fontSize, fontWeight, color } = getComputedStyle(part);
    for (const { text, box } of linesOf(part)) {
      const line = svgElement("text", {
        y: "50%",
        dy: "0.35em",
        "font-size": fontSize,
        "font-weight": fontWeight,
        fill: color,
      });
      line.textContent = text;
      place(box, line);
    }
  }
  return picture;
}

/** Each line of an element's text, with the box that it fills. */
function linesOf(part: Element): { text: string; box: DOMRect }[] {
  const [node, box] = [part.firstChild, part.getBoundingClientRect()];
  if (!node || part.getClientRects().length < 2) return [{ text: part.textContent ?? "", box }];
  const lines = [...part.getClientRects()].map((each) => ({ text: "", box: each }));
  const range = document.createRange();
  for (const { segment, index } of new Intl.Segmenter().segment(node.textContent ?? "")) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const { top, height } = range.getBoundingClientRect();
    const line = lines.findLast((each) => each.box.top <= top + height / 2);
    if (line) line.text += segment;
  }
  return lines;
}

/** What a picture shows and of which rows, since it travels without its card. */
export type PictureHeading = { title: string; filters?: string };

/** A result's chart as an SVG file, in light colours and at one size, whatever the page's theme and width. */
export async function chartSvg(result: Result, locale: Locale, heading?: PictureHeading): Promise<string | undefined> {
  const plot = toPlot(result, { t: textIn(chartText, locale), locale }, await loadKind(result));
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
            {heading && (
              <div className="mb-2">
                <p className="font-semibold text-[15px] text-ink">
                  <span data-label>{heading.title}</span>
                </p>
                <p className="text-muted text-xs">{heading.filters && <span data-label>{heading.filters}</span>}</p>
              </div>
            )}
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
