import type { AddressInfo } from "node:net";
import { Server, type ServerOptions } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { ArenaRoom } from "./room";

/** Serves rooms by the name "arena". Port 0 takes any free one, which `url` then tells. */
export async function startServer(
  host: string,
  port: number,
  options: ServerOptions,
): Promise<{ server: Server; url: string }> {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, ...options });
  server.define("arena", ArenaRoom);
  await server.listen(port, host);
  const bound = transport.server?.address() as AddressInfo;
  return { server, url: `ws://${bound.address}:${bound.port}` };
}
