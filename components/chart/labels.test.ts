import { expect, test } from "vitest";
import { labelledBins } from "./labels";

const labels = ["< 0", "0", "100", "200", "300", "400", "500", "600", "≥ 700"];
const onEdge = labels.map((label) => /^\d/.test(label));
const shownIn = (band) => labels.filter((_, at) => labelledBins(labels, onEdge, band)[at]);

test("open-ended bins keep their names, however few labels fit", () => {
  expect(shownIn(80)).toEqual(labels);
  expect(shownIn(20)).toEqual(["< 0", "200", "400", "≥ 700"]);
});
