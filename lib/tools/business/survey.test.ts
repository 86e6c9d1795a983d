import { expect, test } from "vitest";
import { schemaOf } from "@/lib/datasets/dataset";
import { toolsFor } from "@/lib/tools/registry";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { plan } from "@/test/planner";
import { call } from "@/test/query/ask";
import { onBoard } from "@/test/query/on-board";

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
