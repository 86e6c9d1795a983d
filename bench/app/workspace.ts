import type { Client } from "../../e2e/helpers/client";
import { withServer } from "../server";
import { medianTime, printTable, timed } from "../timing";

const TILES = 12;
const question = (index: number): string => `total sales by region where quantity is less than ${index + 2}`;

/** A chat of this many results on the sales sample. */
export async function longChat(client: Client, results: number): Promise<string> {
  let chatId: string | undefined;
  for (let index = 0; index < results; index++) ({ chatId } = await client.ask("sales", question(index), chatId));
  return String(chatId);
}

async function boardOpener(client: Client): Promise<() => Promise<unknown>> {
  const board = `/api/boards/${(await client.post("/api/boards", { title: "Bench" })).id}`;
  const tiles: string[] = [];
  for (let index = 0; index < TILES; index++) {
    const { results } = await client.ask("sales", question(index));
    tiles.push((await client.post(`${board}/tiles`, { title: question(index), resultId: results[0].id })).id);
  }
  return () => client.get(board).then(() => Promise.all(tiles.map((tile) => client.get(`${board}/tiles/${tile}`))));
}

export async function timeWorkspace(): Promise<void> {
  const firstStart = await medianTime(3, () => withServer(async () => {}));
  await withServer(async (client, app) => {
    const chatId = await longChat(client, 200);
    const rows = [
      ["start-up and stop, on a new data folder", firstStart],
      ["open a chat of 200 results", await medianTime(5, () => client.get(`/api/chats/${chatId}`))],
      ["a new question in that chat", (await timed(() => client.ask("sales", "profit by channel", chatId)))[0]],
      [`reopen a board of ${TILES} tiles, per tile`, (await medianTime(5, await boardOpener(client))) / TILES],
    ];
    const [uploads] = await timed(async () => {
      for (let index = 0; index < 1000; index++)
        await client.upload(`shops-${index}.csv`, `shop,qty,day\nA,${index},2024-01-01\nB,2,2024-01-02\n`);
    });
    rows.push(["upload a tiny file, mean of 1,000", uploads / 1000]);
    rows.push(["list 1,000 datasets", await medianTime(5, () => client.get("/api/datasets"))]);
    rows.push(["load the page's HTML", await medianTime(5, async () => (await fetch(app.url)).text())]);
    printTable("Workspace", ["", "ms"], rows);
  });
}
