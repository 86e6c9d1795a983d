import { expect, test } from "vitest";
import { periodOf, periodsBetween } from "./periods";

test("the periods between two dates come newest first", () => {
  expect(periodsBetween("2023-12-31", "2024-02-01")).toMatchObject({
    years: ["2024", "2023"],
    quarters: ["2024-Q1", "2023-Q4"],
    months: ["2024-02", "2024-01", "2023-12"],
  });
});

test("a year that starts in April adds its own years and quarters", () => {
  expect(periodsBetween("2024-03-10", "2024-07-01", 4)).toMatchObject({
    fiscalYears: ["FY2024/25", "FY2023/24"],
    fiscalQuarters: ["FY2024/25-Q2", "FY2024/25-Q1", "FY2023/24-Q4"],
  });
  expect(periodOf("2025-01-01", "quarter", 4)).toBe("FY2024/25-Q4");
});
