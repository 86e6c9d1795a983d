import { useEffect, useState } from "react";

const loaded = new WeakMap<object, unknown>();

/**
 * Code that the first paint doesn't need. Unlike `lazy`, whose fallback React keeps up for 300 ms, it shows at once.
 * `load` must be a constant.
 */
export function useModule<Module>(load: () => Promise<Module>): Module | undefined {
  const [module, setModule] = useState(() => loaded.get(load) as Module | undefined);
  useEffect(() => {
    load().then(
      (exports) => {
        loaded.set(load, exports);
        setModule(exports);
      },
      // Thrown while rendering, so that it reaches the error page.
      (error) =>
        setModule(() => {
          throw error;
        }),
    );
  }, [load]);
  return module;
}
