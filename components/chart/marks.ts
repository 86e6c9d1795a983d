import type { Picked } from "../result/cells";

/** How far from a mark the pointer may be and still mean it. */
const REACH = 36;

function marksIn(frame: Element): SVGElement[] {
  return [...frame.querySelectorAll<SVGElement>("[data-mark]")];
}

/** The mark under the pointer, or else the nearest: thin bars and small dots are hard to hit. */
export function markNear(target: Element, { x, y }: Picked["at"], alongX: boolean): SVGElement | undefined {
  const hit = target.closest<SVGElement>("[data-mark]");
  const drawing = target.closest("svg");
  if (hit || !drawing) return hit ?? undefined;
  let nearest: SVGElement | undefined;
  let least = REACH;
  for (const mark of marksIn(drawing)) {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const [dx, dy] = alongX
      ? [Math.abs((left + right) / 2 - x), Math.abs((top + bottom) / 2 - y) / 100]
      : [Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)];
    if (Math.hypot(dx, dy) < least) [nearest, least] = [mark, Math.hypot(dx, dy)];
  }
  return nearest;
}

/** The mark that a key leads to. Marks are in the order of their panel, series and slot. */
export function markAfterKey(frame: Element, current: SVGElement | undefined, key: string): SVGElement | undefined {
  const marks = marksIn(frame);
  const at = current ? marks.indexOf(current) : -1;
  const places: Record<string, number> = {
    ArrowRight: at + 1,
    ArrowDown: at + 1,
    ArrowLeft: at - 1,
    ArrowUp: at - 1,
    PageDown: at + 10,
    PageUp: at - 10,
    Home: 0,
    End: marks.length - 1,
  };
  const place = places[key];
  return place === undefined ? undefined : marks[Math.min(Math.max(place, 0), marks.length - 1)];
}
