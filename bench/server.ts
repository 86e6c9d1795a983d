import { type App, launchApp } from "../e2e/helpers/app";
import { type Client, clientOf } from "../e2e/helpers/client";

/** Runs `work` against a new production server with an empty data folder. */
export async function withServer<T>(
  work: (client: Client, app: App) => Promise<T>,
  env: Record<string, string> = {},
): Promise<T> {
  const app = await launchApp(env);
  try {
    return await work(clientOf(app), app);
  } finally {
    await app.stop();
  }
}
