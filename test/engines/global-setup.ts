import type { TestProject } from "vitest/node";
import { type PostgresAddress, startPostgres } from "./postgres-server";
import { startTrino, type TrinoAddress } from "./trino-server";

declare module "vitest" {
  interface ProvidedContext {
    postgres: PostgresAddress;
    trino: TrinoAddress;
  }
}

export default async function setup(project: TestProject) {
  const [postgres, trino] = await Promise.all([startPostgres(), startTrino()]);
  project.provide("postgres", postgres.address);
  project.provide("trino", trino.address);
  return () => Promise.all([postgres.stop(), trino.stop()]);
}
