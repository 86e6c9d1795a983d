import { expect, test } from "vitest";
import { schemaOf } from "@/lib/datasets/dataset";
import { toolsFor } from "@/lib/tools/registry";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { plan } from "@/test/planner";
import { call } from "@/test/query/ask";
import { onBoard } from "@/test/query/on-board";
import { scaleOf } from "./rating-scale";

const SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree", ""];
const TOOLS = ["Chat", "Email", "Phone"];
const answers = Array.from({ length: 90 }, (_, at) => ({
  team: ["Red", "Blue", "Blue", "Green"][at % 4],
  score: at % 13 === 5 ? null : (at * 7) % 11,
  heard: SCALE[(at * at + (at >> 2)) % 6],
  stars: (at % 5) + 1,
  tools: TOOLS.filter((_, place) => ((at * 5) >> place) & 1),
}));
const poll = await datasetFromText(
  "poll.csv",
  [
    "Respondent,Team,Would you recommend us?,I am heard,Satisfaction (1-5),Tools",
    // As some forms do, every item ends in the separator.
    ...answers.map(({ team, score, heard, stars, tools }, at) =>
      [at + 1, team, score, heard, stars, tools.map((tool) => `${tool};`).join("")].join(),
    ),
  ].join("\n"),
);
const survey = (args) => call(poll, "survey", args);
const groupBy = [{ column: "Team" }];
const ofTeam = (name) => answers.filter(({ team }) => team === name);
const share = (some, test) => some.filter(test).length / some.length;

function nps(some) {
  const scores = some.flatMap(({ score }) => score ?? []);
  return 100 * (share(scores, (score) => score >= 9) - share(scores, (score) => score <= 6));
}

test("NPS leaves out those who gave no score", async () => {
  const { rows, summary } = await survey({ show: "nps", groupBy });
  expect(rows).toHaveLength(3);
  for (const [team, score] of rows) expect(score).toBeCloseTo(nps(ofTeam(team)), 10);
  expect(summary).toContain(`NPS is ${Number(nps(answers).toFixed(1))}:`);
  const red = await onBoard(poll, "survey", { show: "nps" }, { categories: [{ column: "Team", values: ["Red"] }] });
  expect(red.rows[0]?.[0]).toBeCloseTo(nps(ofTeam("Red")), 10);
});

test("NPS refuses another scale", async () => {
  await expect(survey({ show: "nps", question: "Satisfaction (1-5)" })).rejects.toMatchObject({
    detail: { code: "nps-scale" },
  });
});

test("the share that agrees is of those who answered, in words or in points", async () => {
  const given = answers.filter(({ heard }) => heard);
  const { rows, settled } = await survey({ show: "agree" });
  expect(rows[0]?.[0]).toBe(share(given, ({ heard }) => SCALE.indexOf(heard) > 2));
  expect(settled?.answers).toEqual(["Agree", "Strongly agree"]);
  expect((await survey({ show: "disagree" })).rows[0]?.[0]).toBe(share(given, ({ heard }) => SCALE.indexOf(heard) < 2));
  const points = await survey({ show: "agree", question: "Satisfaction (1-5)" });
  expect(points.rows[0]?.[0]).toBe(share(answers, ({ stars }) => stars >= 4));
});

test("the share that agrees follows the scale, which can be changed", async () => {
  const lines = Array.from({ length: 60 }, (_, at) => `${at},${(at % 4) + 1}`);
  const staff = await datasetFromText("staff.csv", ["Id,JobSatisfaction", ...lines].join("\n"));
  const found = await call(staff, "survey", { show: "agree" });
  expect([found.rows[0]?.[0], found.settled?.scale]).toEqual([0.5, "1-4"]);
  expect((await call(staff, "survey", { show: "agree", scale: "1-5" })).rows[0]?.[0]).toBe(0.25);
  await expect(call(staff, "survey", { show: "agree", scale: "1-3" })).rejects.toMatchObject({
    detail: { code: "survey-off-scale" },
  });
  const few = await datasetFromText("few.csv", ["Id,JobSatisfaction", ...lines.slice(0, 8)].join("\n"));
  expect(JSON.stringify(found.notes)).not.toContain("guess");
  expect(JSON.stringify((await call(few, "survey", { show: "agree" })).notes)).toContain("1 to 5 is a guess");
});

test.each([
  ["Satisfaction", 1, 7, 200, { scale: "1-7", guessed: false }],
  ["Satisfaction", 0, 10, 200, { scale: "0-10", guessed: false }],
  ["Satisfaction", 1, 10, 200, { scale: "1-10", guessed: false }],
  ["Satisfaction", 3, 4, 200, { scale: "1-4", guessed: true }],
  ["Satisfaction", 2, 9, 200, { scale: "1-10", guessed: true }],
  ["Satisfaction (1 to 5)", 1, 4, 200, { scale: "1-5", guessed: false }],
  ["满意度（1至4分）", 2, 3, 5, { scale: "1-4", guessed: false }],
  ["Satisfaction", 0, 4, 200, undefined],
  ["Satisfaction", 1, 100, 200, undefined],
])("the scale of %s, from %i to %i in %i answers", (question, least, most, given, found) => {
  expect(scaleOf(question, { least, most, given })).toEqual(found);
});

test("each option is a share of its group's respondents", async () => {
  const { rows } = await survey({ show: "options", groupBy });
  expect(rows.length).toBeGreaterThan(4);
  for (const [team, tool, , chose] of rows)
    expect(chose).toBe(share(ofTeam(team), ({ tools }) => tools.includes(tool)));
  const picks = answers.flatMap(({ tools }) => tools).length / answers.length;
  expect((await survey({ show: "picks" })).rows[0]?.[0]).toBeCloseTo(picks, 10);
});

test("is offered only for a survey", async () => {
  const names = (dataset) => toolsFor(schemaOf(dataset)).map(({ name }) => name);
  expect(names(poll)).toContain("survey");
  expect(names(await datasetFromFile("data/sales.csv"))).not.toContain("survey");
});

test.each([
  ["NPS by team", { show: "nps", groupBy }],
  ["What share agree: I am heard?", { show: "agree", question: "I am heard" }],
  ["Tools各选项的占比", { show: "options" }],
])("is asked for by: %s", async (question, args) => {
  expect(await plan(poll, question)).toMatchObject({ calls: [{ tool: "survey", args }] });
});
