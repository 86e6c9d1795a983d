"use client";

import { type ReactNode, useEffect, useState } from "react";

/** The server's HTML shows before its scripts have come. Until then no control works, so none takes input to lose. */
export function DisabledUntilHydrated({ children }: { children: ReactNode }): ReactNode {
  const [hydrated, setHydrated] = useState(false);
  useEffect(() => setHydrated(true), []);
  return (
    <fieldset role="none" disabled={!hydrated} className="contents">
      {children}
    </fieldset>
  );
}
