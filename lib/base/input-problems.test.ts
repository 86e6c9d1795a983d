import { expect, test } from "vitest";
import { z } from "zod";
import { planSchema } from "@/lib/plan/plan";
import { render } from "@/lib/present/messages";
import { explain, parseInput } from "./errors";
import { rule } from "./input-problems";

function refusal(schema, input) {
  try {
    parseInput(z.strictObject({ it: schema }), input);
  } catch (error) {
    return ["en", "zh"].map((locale) => render(explain(error).detail, locale));
  }
}

const kinds = z.discriminatedUnion("type", [z.object({ type: z.literal("a") }), z.object({ type: z.literal("b") })]);

test.each([
  [z.array(z.number()).max(2), [1, 2, 3], "must have at most 2 items", "最多 2 项"],
  [z.string().min(10), "short", "must have at least 10 characters", "至少 10 个字符"],
  [z.string().min(1), "", "can't be empty", "不能为空"],
  [z.number().positive(), 0, "must be over 0", "必须大于 0"],
  [z.int(), 1.5, "must be a whole number", "应为整数"],
  [z.string(), undefined, "is required", "不能缺少"],
  [z.array(z.string()), "a", "must be a list, not text", "应为列表，而不是文本"],
  [z.enum(["csv", "xlsx"]), "pdf", 'must be one of "csv", "xlsx"', '只能是 "csv"、"xlsx"'],
  [z.email(), "nobody", "must be an email address", "应为邮箱地址"],
  [z.string().regex(/^a$/), "b", "is not in the right form", "格式不正确"],
  [z.string().regex(/^a$/, rule("must be a", "应为 a")), "b", "must be a", "应为 a"],
  [z.strictObject({}), { x: 1 }, 'there is no field "x"', '没有 "x" 字段'],
  [z.union([z.string(), z.number()]), [], "must be text or a number, not a list", "应为文本或数字，而不是列表"],
  [z.union([z.string().max(1), z.number()]), "ab", "must have at most 1 character", "最多 1 个字符"],
])("bad input %# is explained in our own words", (schema, it, en, zh) => {
  expect(refusal(schema, { it })).toEqual([`Invalid input. it: ${en}.`, `输入有误。it：${zh}。`]);
});

test("a model is told the place of its mistake, and what may stand there", () => {
  expect(refusal(kinds, { it: { type: "c" } })[0]).toContain('it.type: must be one of "a", "b"');
  const [en, zh] = refusal(planSchema, { it: { measures: [{ fn: "mode_of" }], grouping: [] } });
  expect(en).toMatch(/measures\.0\.fn: must be one of .*"sum".*Unknown field grouping. The fields are: .*groupBy/);
  expect(zh).toContain("没有 grouping 字段");
});

test("a problem that was stored in English alone still reads", () => {
  const stored = { code: "bad-arguments", params: { problems: [{ field: "limit", message: "Too small" }] } };
  expect(render(stored, "zh")).toContain("limit：Too small");
});
