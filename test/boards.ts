import * as boardRoute from "@/app/api/boards/[id]/route";
import * as tileRoute from "@/app/api/boards/[id]/tiles/[tile]/route";
import * as tilesRoute from "@/app/api/boards/[id]/tiles/route";
import * as boardsRoute from "@/app/api/boards/route";
import * as toolRoute from "@/app/api/datasets/[id]/tools/[tool]/route";
import { callRoute } from "./call-route";

export const SHOP = `Day,Region,Clerk,Amount
2024-01-10,East,Ann,10
2024-01-20,West,Bo,20
2024-02-05,East,Ann,300
2024-02-15,West,Cy,40
`;
export const TOTAL = { measures: [{ fn: "sum", column: "Amount" }] };

/** A new board, and its routes as its owner calls them unless other headers are given. */
export async function newBoard(headers = {}) {
  const { id } = await (await callRoute(boardsRoute.POST, { body: { title: "Shop" }, headers })).json();
  const call = (handler, body = undefined, params = {}, as = headers) =>
    callRoute(handler, { params: { id, ...params }, body, headers: as });
  const run = async (dataset, args, tool = "query") =>
    (await call(toolRoute.POST, args, { id: dataset.id, tool })).json();
  return {
    id,
    call,
    run,
    view: async (as = headers) => (await call(boardRoute.GET, undefined, {}, as)).json(),
    change: (body, as = headers) => call(boardRoute.PATCH, body, {}, as),
    tile: async (tile, as = headers) => (await call(tileRoute.GET, undefined, { tile }, as)).json(),
    changeTile: (tile, body) => call(tileRoute.PATCH, body, { tile }),
    add: async (tile) => (await (await call(tilesRoute.POST, tile)).json()).id,
    async pin(dataset, args, tool = "query", title = "Tile") {
      const resultId = (await run(dataset, args, tool)).id;
      return (await (await call(tilesRoute.POST, { title, resultId })).json()).id;
    },
  };
}
