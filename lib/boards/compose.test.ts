import { expect, test } from "vitest";
import * as choicesRoute from "@/app/api/boards/[id]/choices/route";
import * as tileRoute from "@/app/api/boards/[id]/tiles/[tile]/route";
import * as datasetRoute from "@/app/api/datasets/[id]/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { range } from "@/lib/base/lists";
import { newBoard, SHOP, TOTAL } from "@/test/boards";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { composeBoard } from "./compose";
import { listBoards } from "./repository";
import { toBoardView } from "./view";

const shop = await datasetFromText("shop.csv", SHOP);
const item = (title, args = TOTAL) => ({ title, datasetId: shop.id, call: { tool: "query", args } });

test("a board is made and extended from headings, texts and calls, and laid out", async () => {
  const figures = (count) => range(count).map((at) => item(`Figure ${at}`));
  const { board } = await composeBoard(LOCAL_USER, { title: "Review" }, [
    { kind: "heading", title: "Now" },
    ...figures(4),
  ]);
  await composeBoard(LOCAL_USER, { id: board.id }, [{ kind: "text", text: "Then" }, ...figures(5)]);
  const { tiles } = await toBoardView(board, LOCAL_USER);
  expect(tiles.map(({ width }) => width).join(" ")).toBe(
    "full quarter quarter quarter quarter full third third third half half",
  );
  expect(tiles[5]).toMatchObject({ kind: "text", text: "Then" });
});

test("a call that fails, or one tile too many, leaves no board behind", async () => {
  const before = await listBoards(LOCAL_USER);
  await expect(
    composeBoard(LOCAL_USER, { title: "X" }, [item("Good"), item("Bad", { select: ["Nope"] })]),
  ).rejects.toThrow("Nope");
  await expect(
    composeBoard(
      LOCAL_USER,
      { title: "X" },
      range(61).map(() => ({ kind: "heading", title: "H" })),
    ),
  ).rejects.toThrow("60");
  expect(await listBoards(LOCAL_USER)).toEqual(before);
});

test("texts are ordered among the other tiles, edited and removed", async () => {
  const board = await newBoard();
  const [total, heading] = [await board.pin(shop, TOTAL), await board.add({ kind: "heading", title: "One" })];
  await board.change({ order: [heading, total] });
  await board.changeTile(heading, { title: "Two" });
  expect((await board.changeTile(heading, { title: "" })).status).toBe(400);
  expect((await board.view()).tiles.map(({ title }) => title)).toEqual(["Two", "Tile"]);
  await board.call(tileRoute.DELETE, undefined, { tile: heading });
  expect((await board.view()).tiles).toHaveLength(1);
});

test("changes to different parts of the filter, made at once, are all kept", async () => {
  const board = await newBoard();
  const categories = [
    { column: "Region", values: ["East"] },
    { column: "Clerk", values: ["Ann"] },
  ];
  await Promise.all(
    [{ period: "2024" }, ...categories.map((category) => ({ category }))].map((filterChange) =>
      board.change({ filterChange }),
    ),
  );
  expect((await board.view()).filter).toEqual({ period: "2024", categories: expect.arrayContaining(categories) });
  await board.change({ filterChange: { period: null, category: { column: "Region", values: [] } } });
  expect((await board.view()).filter).toEqual({ categories: categories.slice(1) });
});

test("the filter offers yes/no columns, and finds any value of a large one", async () => {
  const dataset = await datasetFromText(
    "many.csv",
    `Buyer,Paid,Amount\n${range(600)
      .map((at) => `Buyer ${at},${at < 2 ? "True" : "False"},${at + 1}`)
      .join("\n")}`,
  );
  const board = await newBoard();
  const tile = await board.pin(dataset, TOTAL);
  expect((await board.view()).choices.categories).toMatchObject([
    { column: "Paid", values: [true, false] },
    { column: "Buyer", more: true },
  ]);
  await board.change({ filterChange: { category: { column: "Paid", values: [true] } } });
  expect((await board.tile(tile)).result.rows).toEqual([[3]]);
  const search = async (q) =>
    (await callRoute(choicesRoute.GET, { path: `/?column=Buyer&q=${q}`, params: { id: board.id } })).json();
  expect(await search("R 599")).toEqual({ column: "Buyer", values: ["Buyer 599"], more: false });
  expect((await search("zzz")).values).toEqual([]);
});

test("a deleted dataset's values leave the filter, which shows no more than before", async () => {
  const secret = await datasetFromText("secret.csv", "Region,Clerk,Patient,Amount\nEast,Zed,Yves,1\nMars,Zed,Xia,2\n");
  const board = await newBoard();
  await board.pin(secret, TOTAL);
  const tile = await board.pin(shop, TOTAL);
  const values = { Region: ["East", "Mars"], Clerk: ["Zed"], Patient: ["Yves"] };
  await board.change({
    filter: { categories: Object.entries(values).map(([column, values]) => ({ column, values })) },
  });
  await callRoute(datasetRoute.DELETE, { params: { id: secret.id } });
  expect((await board.view()).filter.categories).toEqual([
    { column: "Region", values: ["East"] },
    { column: "Clerk", values: [] },
  ]);
  expect((await board.tile(tile)).empty.code).toBe("tile-has-no-rows");
  await board.call(tileRoute.DELETE, undefined, { tile });
  expect((await board.view()).filter.categories).toEqual([]);
});
