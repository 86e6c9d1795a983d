import { create as contentDisposition } from "content-disposition";

const MOST_NAME_LETTERS = 80;

function fileName(name: string, extension: string): string {
  const safe = name.replace(/[\p{C}\\/:*?"<>|%]+/gu, " ").replace(/^[\s.]+|\s+$/g, "");
  return `${[...safe].slice(0, MOST_NAME_LETTERS).join("") || "askframe"}.${extension}`;
}

/**
 * Sends a file at the pace of its reader. The first chunk is made before the reply starts, so that a failure until
 * then is an ordinary error. A later one breaks the connection, so that part of a file never passes for the whole.
 */
export async function download(
  file: { name: string; extension: string; type: string },
  chunks: AsyncGenerator<Uint8Array>,
): Promise<Response> {
  const first = await chunks.next();
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => (first.done ? undefined : controller.enqueue(first.value)),
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    async cancel() {
      await chunks.return(undefined);
    },
  });
  const headers = {
    "content-type": file.type,
    "content-disposition": contentDisposition(fileName(file.name, file.extension)),
    "cache-control": "no-store",
  };
  return new Response(body, { headers });
}
