// A worker thread that clusters the names it is given.
import { parentPort, workerData } from "node:worker_threads";
import { clusterNames } from "@/lib/cleaning/cluster";

parentPort?.postMessage(clusterNames(workerData));
