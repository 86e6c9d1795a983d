import { expect, test } from "vitest";
import { binLabelShifts, textWidth } from "./labels";

const labels = ["< 0", "0", "100", "200", "300", "400", "500", "600", "≥ 700"];
const onEdge = labels.map((label) => /^\d/.test(label));
const shownIn = (band) => labels.filter((_, at) => binLabelShifts(labels, onEdge, band)[at] !== undefined);

test("open-ended bins keep their names, however few labels fit", () => {
  expect(shownIn(80)).toEqual(labels);
  expect(shownIn(20)).toEqual(["< 0", "200", "400", "≥ 700"]);
});

test("the last bin's name makes way for that of the blanks", () => {
  const [last, blank] = binLabelShifts([...labels, "(blank)"], [...onEdge, false], 20).slice(-2);
  expect(20 + blank - last).toBeCloseTo((textWidth("≥ 700") + textWidth("(blank)")) / 2);
});
