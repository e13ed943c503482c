// Packs the wasm for `assembly/unpack.ts`. Under gzip alone, or LZMA, the main entry would be over its budget.

import { CERTAIN, Model } from "./model.js";
import { LARGEST, putByte, putDistance, putLength } from "./tokens.js";

/** Each round picks tokens at the prices that the one before it learnt. */
const ROUNDS = 6;
/** In bits, before the model has learnt anything. A lower one packs tighter, and takes longer to unpack. */
const FIRST_BYTE_PRICE = 4;
const MOST_PLACES_TRIED = 2000;
const START = { length: 1, distance: 0 };

function lengthOfCopy(wasm, at, distance) {
  let length = 0;
  while (length < LARGEST && at + length < wasm.length && wasm[at + length] === wasm[at + length - distance]) length++;
  return length;
}

/** For each position, the distances at which it has ever longer copies, nearest first. */
function findDistances(wasm) {
  const placesOf = new Map();
  return Array.from(wasm, (byte, at) => {
    const key = byte | (wasm[at + 1] << 8) | (wasm[at + 2] << 16);
    const places = placesOf.get(key) ?? [];
    const distances = [];
    for (let i = places.length - 1, longest = 2; i >= 0 && i >= places.length - MOST_PLACES_TRIED; i--) {
      if (at - places[i] > LARGEST) break;
      const length = lengthOfCopy(wasm, at, at - places[i]);
      if (length > longest) distances.push(at - places[i]);
      longest = Math.max(longest, length);
    }
    placesOf.set(key, places);
    places.push(at);
    return distances;
  });
}

/** The cheapest tokens, as a shortest path. A byte has length 1, and keeps the distance of the last copy. */
function chooseTokens(wasm, distances, model, isTrained) {
  const price = {
    bit: (node, bit) => -Math.log2(Math.abs(1 - bit - model.odds(node) / CERTAIN)),
    plain: (_, width) => width,
  };
  const costs = new Float64Array(wasm.length + 1).fill(Number.POSITIVE_INFINITY, 1);
  const arrivals = [START, ...Array(wasm.length)];
  for (let at = 0; at < wasm.length; at++) {
    const previous = arrivals[at];
    const offer = (length, distance, cost) => {
      if (costs[at] + cost >= costs[at + length]) return;
      costs[at + length] = costs[at] + cost;
      arrivals[at + length] = { length, distance };
    };
    const lengthPrices = [];
    const offerCopies = (distance, shortest) => {
      const longest = lengthOfCopy(wasm, at, distance);
      const cost = longest < shortest ? 0 : putDistance(price, distance, previous.distance);
      for (let length = shortest; length <= longest; length++) {
        lengthPrices[length] ??= putLength(price, length);
        offer(length, distance, cost + lengthPrices[length]);
      }
      return longest + 1;
    };
    model.focus(at, previous);
    offer(1, previous.distance, isTrained ? putByte(price, wasm[at]) : FIRST_BYTE_PRICE);
    if (previous.distance > 0) offerCopies(previous.distance, 3);
    distances[at].reduce((shortest, distance) => offerCopies(distance, shortest), 3);
  }
  const tokens = [];
  for (let at = wasm.length; at > 0; at -= arrivals[at].length) tokens.push(arrivals[at]);
  return tokens.reverse();
}

/** Trains the model afresh while it range-codes the tokens. */
function encode(wasm, tokens, model) {
  const bytes = [];
  let range = 1;
  const refill = () => {
    for (; range < 2 ** 24; range *= 256) bytes.push(0);
  };
  const narrow = (start, size) => {
    range = size;
    for (let i = bytes.length - 1, carry = start; carry > 0; i--) {
      carry += bytes[i];
      bytes[i] = carry % 256;
      carry = Math.floor(carry / 256);
    }
  };
  const put = {
    bit(node, bit) {
      refill();
      const bound = (range >>> 12) * model.odds(node);
      model.learn(node, bit);
      narrow(bit ? 0 : bound, bit ? bound : range - bound);
    },
    plain(value, width) {
      refill();
      narrow(value * (range >>> width), range >>> width);
    },
  };
  model.cells.fill(0);
  let [at, previous] = [0, START];
  for (const token of tokens) {
    model.focus(at, previous);
    if (token.length === 1) putByte(put, wasm[at]);
    else {
      putDistance(put, token.distance, previous.distance);
      putLength(put, token.length);
    }
    [at, previous] = [at + token.length, token];
  }
  return Buffer.from(bytes);
}

export function pack(wasm) {
  const distances = findDistances(wasm);
  const model = new Model(wasm);
  let packed;
  for (let round = 0; round < ROUNDS; round++)
    packed = encode(wasm, chooseTokens(wasm, distances, model, round > 0), model);
  return packed;
}
