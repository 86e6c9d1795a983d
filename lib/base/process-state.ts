const STATE = Symbol.for("askframe.state");
const holder = globalThis as { [STATE]?: Map<string, unknown> };

/** One value per process. Routes get separate copies of a module, so a module variable is not enough. */
export function processState<T>(key: string, create: () => T): T {
  holder[STATE] ??= new Map();
  if (!holder[STATE].has(key)) holder[STATE].set(key, create());
  return holder[STATE].get(key) as T;
}
