import { expect, test } from "vitest";
import * as choicesRoute from "@/app/api/boards/[id]/choices/route";
import * as exportRoute from "@/app/api/boards/[id]/export/route";
import { newBoard } from "../boards";
import { callRoute } from "../call-route";
import { admin, connect, datasetOn } from "./warehouses";

test("a board finds a value and a period that lie far past a warehouse's sample, and hides their small group", async () => {
  await admin("postgres", "create schema board");
  await admin(
    "postgres",
    `create table board.sales as select n as amount, n > 119998 as late,
      case when n > 119998 then 'Tromsø' when n % 2 = 0 then 'Oslo' else 'Bergen' end as city,
      case when n > 119998 then date '2031-05-06' else date '2024-01-01' end as day
    from generate_series(1, 120000) as n`,
  );
  const dataset = await datasetOn(await connect("postgres"), ["board", "sales"]);
  const board = await newBoard();
  const tile = await board.pin(dataset, { measures: [{ fn: "sum", column: "amount" }] });
  const get = async (route, path) => (await callRoute(route.GET, { path, params: { id: board.id } })).json();
  expect(await get(choicesRoute, "/?column=city&q=TROM")).toMatchObject({ values: ["Tromsø"] });
  expect(await get(choicesRoute, "/")).toEqual({ dates: ["2024-01-01", "2031-05-06"] });

  await board.change({ filter: { period: "2031-05", categories: [{ column: "late", values: [true] }] } });
  expect(await board.tile(tile)).toMatchObject({ result: { rows: [[239_999]] }, trends: [{ period: "May 2031" }] });
  await board.change({ smallestGroup: 5 });
  expect((await get(exportRoute, "/?format=json")).parts[0].prose[0].runs[0].text).toContain("Withheld");
});
