import type { Asking } from "../asking";
import { arithmetic } from "./arithmetic";
import { bands } from "./bands";
import { elapsed } from "./elapsed";
import { growth, samePeriod } from "./growth";
import { ofTheTop, ofTotals } from "./of-totals";
import { abovePeers, rankAmongPeers } from "./peers";
import { shareBound, sharesWithin, topFraction } from "./shares";
import { sides } from "./sides";
import { thingsThat } from "./things";

const readings = [
  ofTotals,
  ofTheTop,
  thingsThat,
  elapsed,
  growth,
  samePeriod,
  bands,
  abovePeers,
  rankAmongPeers,
  arithmetic,
  sides,
  sharesWithin,
  shareBound,
  topFraction,
];

export const READINGS: Asking[] = readings.map((reading) => ({ ...reading, tool: "query" }));
