import { expect, test } from "vitest";
import { periodsBetween } from "./periods";

test("the periods between two dates come newest first", () => {
  expect(periodsBetween("2023-12-31", "2024-02-01")).toEqual({
    years: ["2024", "2023"],
    quarters: ["2024-Q1", "2023-Q4"],
    months: ["2024-02", "2024-01", "2023-12"],
  });
});
