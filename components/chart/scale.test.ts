import { expect, test } from "vitest";
import { roundedLike, shortNumber } from "./scale";

test.each([
  [-8853.9, "en", "-8.85K"],
  [-8853.9, "zh", "-8854"],
  [19757.35, "zh", "1.98万"],
])("%d is %s for short: %s", (value, locale, text) => {
  expect(shortNumber(value, { name: "Profit", type: "number" }, locale)).toBe(text);
});

test("shares in one chart have the decimals of the largest", () => {
  const written = (shares) =>
    shares.map((share) =>
      shortNumber(roundedLike(share, shares[0]), { type: "number", format: { style: "percent" } }, "en"),
    );
  expect(written([0.1204, 0.0314, 0.00298, 0.0000187])).toEqual(["12%", "3.1%", "0.3%", "0%"]);
  expect(written([0.000312, 0.0000187])).toEqual(["0.0312%", "0.0019%"]);
});
