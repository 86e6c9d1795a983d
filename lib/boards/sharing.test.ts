import { expect, test } from "vitest";
import * as datasetRoute from "@/app/api/datasets/[id]/route";
import { setReaders } from "@/lib/accounts/sharing";
import { updateMeanings } from "@/lib/datasets/repository";
import { signUp } from "@/test/accounts";
import { newBoard, SHOP, TOTAL } from "@/test/boards";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";

const dataset = await datasetFromText("shop.csv", SHOP);
process.env.ASKFRAME_AUTH = "on";
const owner = await signUp("owner@example.com");
const reader = await signUp("reader@example.com");
const third = await signUp("third@example.com");

test("a reader sees a shared board's tiles, and nothing else of the dataset", async () => {
  const board = await newBoard(owner.headers);
  const tile = await board.pin(dataset, TOTAL);
  expect((await board.tile(tile, reader.headers)).error.code).toBe("not-found");
  await setReaders("board", board.id, [reader.user.id]);

  const seen = [await board.view(reader.headers), await board.tile(tile, reader.headers)];
  expect(seen[1].result.rows).toEqual([[370]]);
  expect(JSON.stringify(seen)).not.toMatch(/Ann|East/);
  expect((await board.change({ filter: { period: "2024" } }, reader.headers)).status).toBe(403);
  const direct = await callRoute(datasetRoute.GET, { params: { id: dataset.id }, headers: reader.headers });
  expect(direct.status).toBe(404);

  const filters = [{ column: "Clerk", op: "eq", value: "Anne" }];
  await updateMeanings(dataset.id, () => ({ defaultFilters: [{ table: "shop", filters }] }));
  expect((await board.tile(tile, reader.headers)).failure.code).toBe("tile-unavailable");
  await updateMeanings(dataset.id, () => ({ defaultFilters: [] }));
});

test("a board can't pass on data that was only lent to its owner", async () => {
  await setReaders("dataset", dataset.id, [reader.user.id]);
  const board = await newBoard(reader.headers);
  const tile = await board.pin(dataset, TOTAL);
  await board.pin(dataset, { ...TOTAL, filters: [{ column: "Clerk", op: "eq", value: "Ann" }] });
  await setReaders("board", board.id, [third.user.id]);
  expect((await board.tile(tile)).result.rows).toEqual([[370]]);
  expect(await board.tile(tile, third.headers)).toMatchObject({ failure: { code: "tile-unavailable" } });
  expect(JSON.stringify(await board.view(third.headers))).not.toContain("Ann");

  await setReaders("dataset", dataset.id, []);
  expect((await board.tile(tile)).result).toBeUndefined();
  expect((await board.view()).choices.categories).toEqual([]);
});
