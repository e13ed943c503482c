// Starts one server process. Those with the same REDIS_URL share their rooms, as docs/servers.md describes.

import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { startServer } from "./server";

const { HOST, PORT, PUBLIC_ADDRESS, REDIS_URL } = process.env;
const host = HOST || "127.0.0.1";
const port = Number(PORT || 2567);

const sharing = REDIS_URL
  ? {
      presence: new RedisPresence(REDIS_URL),
      driver: new RedisDriver(REDIS_URL),
      // A client may ask any process for a room, and is then sent to the address of the one that has it.
      publicAddress: PUBLIC_ADDRESS || `${host}:${port}`,
    }
  : { publicAddress: PUBLIC_ADDRESS };

const { url } = await startServer(host, port, sharing);
console.log(`Listening on ${url}`);
