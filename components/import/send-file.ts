import { useRef, useState } from "react";
import { errorFromBody, unreachable } from "@/components/ui/api";

/** `sent` runs from 0 to 1; at 1 the server is reading the file. */
type Progress = { name: string; sent: number };
export type Sender = {
  /** Gives the server's reply, or nothing when the upload failed or was cancelled. */
  send<T>(path: string, file: File): Promise<T | undefined>;
  cancel(): void;
  progress?: Progress;
  error?: string;
};

/** Posts a file with XMLHttpRequest, since `fetch` does not report an upload's progress. */
export function useSender(): Sender {
  const [state, setState] = useState<Pick<Sender, "progress" | "error">>({});
  const current = useRef<XMLHttpRequest>(undefined);
  function send<T>(path: string, file: File): Promise<T | undefined> {
    current.current?.abort();
    const request = new XMLHttpRequest();
    current.current = request;
    const report = (sent: number): void => setState({ progress: { name: file.name, sent } });
    return new Promise((resolve) => {
      const end = (reply?: T, error?: Error): void => {
        setState({ error: error && `${file.name}: ${error.message}` });
        resolve(reply);
      };
      request.upload.onprogress = ({ loaded, total }) => report(total ? loaded / total : 1);
      request.onabort = () => end();
      request.onerror = () => end(undefined, unreachable());
      request.onload = () =>
        request.status < 300 ? end(JSON.parse(request.response)) : end(undefined, errorFromBody(request.response));
      request.open("POST", `${path}?name=${encodeURIComponent(file.name)}`);
      request.send(file);
      report(0);
    });
  }
  return { ...state, send, cancel: () => current.current?.abort() };
}
