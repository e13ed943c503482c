// The packed stream is a list of tokens, each a byte or a copy of earlier bytes (LZ77). These functions spell a token
// to a writer, as `bit(node, bit)` and `plain(value, width)`, and return the sum of what the writer returns.

/** Each tree of bits has its nodes just after this number. */
const Tree = { Bytes: 0, IsCopy: 255, LengthWidths: 256, IsNewDistance: 271, DistanceWidths: 272, Lengths: 288 };

/** Of lengths and distances, whose widths take 4 bits. */
export const LARGEST = 2 ** 16 - 1;

const widthOf = (value) => 31 - Math.clz32(value);

/** The lowest `count` bits of `value`, highest first. */
function putBits(writer, tree, value, count) {
  let sum = 0;
  for (let shift = count - 1, node = 1; shift >= 0; shift--) {
    const bit = (value >> shift) & 1;
    sum += writer.bit(tree + node, bit);
    node = 2 * node + bit;
  }
  return sum;
}

export const putByte = (writer, byte) => putBits(writer, Tree.IsCopy, 0, 1) + putBits(writer, Tree.Bytes, byte, 8);

/** A copy is its distance, then its length. */
export function putDistance(writer, distance, previousDistance) {
  const isNew = distance !== previousDistance;
  const flags = putBits(writer, Tree.IsCopy, 1, 1) + putBits(writer, Tree.IsNewDistance, Number(isNew), 1);
  if (!isNew) return flags;
  const width = widthOf(distance);
  return flags + putBits(writer, Tree.DistanceWidths, width, 4) + writer.plain(distance - 2 ** width, width);
}

export function putLength(writer, length) {
  const width = widthOf(length - 1);
  return putBits(writer, Tree.LengthWidths, width, 4) + putBits(writer, Tree.Lengths + 2 ** width, length - 1, width);
}
