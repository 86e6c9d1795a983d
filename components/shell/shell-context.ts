import { createContext } from "react";

/** Opens the sidebar's file picker. The page has one uploader, so that an upload outlives a change of page. */
export const PickFile = createContext<() => void>(() => undefined);
