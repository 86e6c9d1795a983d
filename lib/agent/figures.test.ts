import { expect, test } from "vitest";
import { unsupportedFigures } from "./figures";

const known = {
  exact: ["Who earned over 8万 in 2024?", '{"values":[30,400],"value":"{{r1.7}}"}'],
  measured: ['{"rows":[["IT",81250.1875,0.20627,-306.06],[92,446]]}'],
  today: "2031-05-17",
};

test.each([
  ["over 80,000, 80k or 八万 in 2024", []],
  ["between 30 and 400", []],
  ["81,250.19, about 81,000, 81.3k or 8.1万", []],
  ["20.6% or 21 percent: 92 of 446, down 306.06", []],
  ["As of 2031-05-17, see r2 and Q3; one of the two charts. 看一下，十分清楚，千万别错过。", []],
  ["1. First\n2. Second", []],
  ["81,251, 82,000 and 20.7%", ["81,251", "82,000", "20.7%"]],
  ["7 of them earn $1.5 million", ["7", "1.5 million"]],
  ["17 people, 401 rows", ["17", "401"]],
  ["共有35人，平均9.5万元", ["35", "9.5万"]],
  ["四人，八万五，百分之三十五，两万三千零五", ["四", "八万五", "百分之三十五", "两万三千零五"]],
  ["four employees earn ninety thousand", ["four", "ninety thousand"]],
  ["ninety-two of 四百四十六", []],
  ["hired 2024-03-15, or 2019年3月", ["2024-03-15", "2019年3月"]],
  ["分别是30，400", []],
  ["USD95000 or ９５０００", ["95000", "９５０００"]],
])("%s", (prose, marked) => {
  expect(unsupportedFigures(prose, known).map(({ start, end }) => prose.slice(start, end))).toEqual(marked);
});
