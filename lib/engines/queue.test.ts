import { once } from "node:events";
import { expect, test } from "vitest";
import { enqueue, whenIdle } from "./queue";

test("a query that can wait stops for one that can't, and is run again once it is needed", async () => {
  const log = [];
  let needed = false;
  const slow = (signal) =>
    enqueue(async () => {
      log.push("start");
      if (needed) return "found";
      void enqueue(async () => log.push("question"));
      await once(signal, "abort");
      needed = true;
      throw new Error("stopped");
    });
  expect(await whenIdle(slow, () => needed)).toBe("found");
  expect(log).toEqual(["start", "question", "start"]);
});
