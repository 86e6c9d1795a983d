import { request as forward } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { serve } from "./serve";

/** A company's proxy, on loopback. It wants a login, notes each host that is asked for, and leads all to one local port. */
export async function startProxy(port: number) {
  const asked: string[] = [];
  const loggedIn = ({ headers }) => headers["proxy-authorization"] === `Basic ${btoa("ann:proxy-secret")}`;
  const proxy = await serve((request, response) => {
    if (!loggedIn(request)) return response.writeHead(407).end();
    const { host, pathname: path } = new URL(request.url);
    asked.push(host);
    const { method, headers } = request;
    const onward = forward({ host: "127.0.0.1", port, path, method, headers }, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {}),
    );
    pipeline(request, onward, () => {});
  });
  proxy.server.on("connect", (request, socket) => {
    if (!loggedIn(request)) return socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    asked.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
  });
  const address = `127.0.0.1:${proxy.port}`;
  return { asked, address, url: `http://ann:proxy-secret@${address}`, close: proxy.close };
}
