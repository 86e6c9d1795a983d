import type { Slot } from "./plot";

export const FONT_SIZE = 11;
const LABEL_GAP = 14;
/** Steps that keep months on quarters and years. */
const ROUND_STEPS = [1, 2, 3, 4, 6, 12];

function letterWidth(letter: string): number {
  if (letter > "\u2e7f") return 1;
  if (/[ilIjtfr.,:;'|!() ]/.test(letter)) return 0.37;
  return /[A-Zmw%]/.test(letter) ? 0.78 : 0.62;
}

/** A generous estimate: measuring would force a layout for each label. */
export function textWidth(text: string): number {
  return [...text].reduce((sum, letter) => sum + letterWidth(letter), 0) * FONT_SIZE;
}

export function widest(labels: string[]): number {
  return Math.ceil(labels.reduce((most, label) => Math.max(most, textWidth(label)), 0));
}

/** Cuts from the middle, since long names often differ only at their ends. */
export function fitText(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const letters = [...text];
  for (let kept = Math.min(letters.length - 1, Math.floor(width / 4)); kept > 0; kept--) {
    const tail = Math.floor(kept / 3);
    const cut = `${letters.slice(0, kept - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
    if (textWidth(cut) <= width) return cut;
  }
  return "…";
}

/** Every how many labels one fits, where each has `room`. */
export function labelStep(labels: string[], room: number): number {
  const needed = (widest(labels) + LABEL_GAP) / room;
  return ROUND_STEPS.find((step) => step >= needed) ?? Math.ceil(needed / 12) * 12;
}

/** The slots whose labels fit side by side, on an axis that spaces them by position. */
export function labelledSlots(slots: Slot[], width: number): Slot[] {
  const labels = slots.map(({ label }) => label);
  const span = (slots.at(-1)?.position ?? 0) - (slots[0]?.position ?? 0) || 1;
  const step = labelStep(labels, width / Math.max(1, slots.length - 1));
  const least = ((widest(labels) + LABEL_GAP / 2) / width) * span;
  const kept: Slot[] = [];
  for (const slot of slots.filter((_, at) => at % step === 0)) {
    if (slot.position - (kept.at(-1)?.position ?? Number.NEGATIVE_INFINITY) >= least) kept.push(slot);
  }
  return kept;
}

/**
 * How far each label of a histogram lies from its bin's middle, or nothing where it has no room. A bin that is not
 * labelled by its edge always keeps its name, and edges make way for it.
 */
export function binLabelShifts(labels: string[], onEdge: boolean[], band: number): (number | undefined)[] {
  const placed = labels.map((label, at) => ({ x: (at + (onEdge[at] ? 0 : 0.5)) * band, half: textWidth(label) / 2 }));
  const names = placed.filter((_, at) => !onEdge[at]);
  // The open-ended last bin and the bar of blanks are neighbours, and may be narrower than their names.
  let limit = labels.length * band + LABEL_GAP / 2;
  for (const name of names.toReversed()) {
    name.x = Math.min(name.x, limit - name.half);
    limit = name.x - name.half;
  }
  const edgeLabels = labels.filter((_, at) => onEdge[at]);
  const [first, step] = [onEdge.indexOf(true), labelStep(edgeLabels, band)];
  return placed.map(({ x, half }, at) => {
    const clear = names.every((name) => Math.abs(name.x - x) >= name.half + half + LABEL_GAP / 2);
    return !onEdge[at] || (clear && (at - first) % step === 0) ? x - (at + 0.5) * band : undefined;
  });
}
