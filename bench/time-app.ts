// Times what has no peer: the other tools, exports, long lists, load, the page and start-up.
// Usage: npm run app -- [--rows 10000,1000000] [--only tools,workspace,load,page,shapes,cleaning]
import { parseArgs } from "node:util";
import { z } from "zod";
import { timeCleaning } from "./app/cleaning";
import { timeLoad } from "./app/load";
import { timePage } from "./app/page";
import { timeShapes } from "./app/shapes";
import { timeTools } from "./app/tools";
import { timeWorkspace } from "./app/workspace";
import { hardware } from "./timing";

const { values } = parseArgs({ options: { rows: { type: "string" }, only: { type: "string" } } });
const sizes = z
  .array(z.coerce.number().int().positive())
  .parse(values.rows?.split(",") ?? [1000, 1_000_000, 10_000_000]);
const parts = {
  tools: () => timeTools(sizes),
  workspace: timeWorkspace,
  load: timeLoad,
  page: timePage,
  shapes: timeShapes,
  cleaning: timeCleaning,
};

console.log(hardware());
for (const [name, time] of Object.entries(parts)) if (values.only?.split(",").includes(name) ?? true) await time();
