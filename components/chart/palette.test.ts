import { expect, test } from "vitest";
import { MOST_SERIES, seriesColor } from "./palette";

// Machado, Oliveira and Fernandes' matrices on linear RGB, at full severity.
const VISIONS = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.1523, 1.0526, -0.2049, 0.1145, 0.7863, 0.0992, -0.0039, -0.0481, 1.052],
  deuteranopia: [0.3673, 0.8606, -0.228, 0.2801, 0.6725, 0.0474, -0.0118, 0.0429, 0.9689],
  tritanopia: [1.2555, -0.0767, -0.1788, -0.0784, 0.9308, 0.1476, 0.0047, 0.6914, 0.3039],
};
const TO_CONES = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63];
const TO_OKLAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087];

const times = (matrix, [a, b, c]) => [0, 3, 6].map((at) => matrix[at] * a + matrix[at + 1] * b + matrix[at + 2] * c);
const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

function seenAs(hex, vision) {
  const rgb = hex.match(/\w\w/g).map((pair) => linear(Number.parseInt(pair, 16) / 255));
  const seen = times(vision, rgb).map((value) => Math.min(1, Math.max(0, value)));
  return times(TO_OKLAB, times(TO_CONES, seen).map(Math.cbrt));
}

test.each(Object.entries(VISIONS))("any two series differ in both themes: %s", (_, vision) => {
  for (const theme of [0, 1]) {
    const colors = Array.from({ length: MOST_SERIES }, (_, at) =>
      seenAs(seriesColor(at).match(/#\w+/g)[theme], vision),
    );
    const gaps = colors.flatMap((one, at) =>
      colors.slice(0, at).map((other) => Math.hypot(...one.map((value, axis) => value - other[axis]))),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.1);
  }
});
