import { expect, test, vi } from "vitest";
import { errorFromBody, wordsOf } from "./api";

test("a browser's own error is not shown, and the server's message is", () => {
  vi.stubGlobal("document", { documentElement: { lang: "zh" } });
  vi.spyOn(console, "error").mockImplementation(() => {});
  expect(wordsOf(new TypeError("Failed to fetch"))).toContain("刷新后重试");
  expect(wordsOf(errorFromBody('{"error":{"code":"stopped","message":"已停止。"}}'))).toBe("已停止。");
});
