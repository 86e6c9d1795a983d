import { createReadStream } from "node:fs";
import { request } from "node:http";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export type Client = ReturnType<typeof clientOf>;

/** The HTTP API as a script uses it. A failure rejects with the reply's `status`, `code` and `message`. */
export function clientOf({ url }: { url: string }) {
  // node:http, since fetch would itself be the slow end of a large upload.
  function send(method: string, path: string, body?: string | Readable) {
    return new Promise<string>((resolve, reject) => {
      const outgoing = request(url + path, { method }, async (reply) => {
        try {
          const content = await text(reply);
          const status = Number(reply.statusCode);
          if (status < 400) return resolve(content);
          reject(Object.assign(new Error(), JSON.parse(content).error, { status }));
        } catch (error) {
          reject(error);
        }
      }).on("error", reject);
      if (body instanceof Readable) body.pipe(outgoing);
      else outgoing.end(body);
    });
  }
  const json = async (...args: Parameters<typeof send>) => JSON.parse((await send(...args)) || "null");
  const post = (path: string, body: unknown) => json("POST", path, JSON.stringify(body));
  const upload = (name: string, body: string | Readable) =>
    json("POST", `/api/datasets?name=${encodeURIComponent(name)}`, body);
  return {
    send,
    json,
    post,
    upload,
    get: (path: string) => json("GET", path),
    uploadFile: (path: string) => upload(basename(path), createReadStream(path, { highWaterMark: 2 ** 20 })),
    tool: (datasetId: string, tool: string, args: unknown = {}) =>
      post(`/api/datasets/${datasetId}/tools/${tool}`, args),
    ask: (datasetId: string, question: string, chatId?: string) => post("/api/ask", { datasetId, question, chatId }),
  };
}
