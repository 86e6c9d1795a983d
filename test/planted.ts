import { expect } from "vitest";

/** Every planted cell but the small numbers holds a marker, and no request to a model may. */
export const MARKER = /wombat|9137\d{3}|9,137,\d{3}|1979-\d\d/i;

/** One more question sends the whole history, whoever wrote it. `column` shows that the schema was sent. */
export async function expectNothingSent(model, chat, column) {
  model.connect();
  model.willSay("Bye.");
  await chat.ask("Thanks");
  expect(model.bodies.at(-1)).toContain(column);
  // A random id can hold the marked digits.
  expect(model.bodies.join("\n").replace(/"(call|edit)_[\da-f]{20}"/g, "")).not.toMatch(MARKER);
}
