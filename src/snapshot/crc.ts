// CRC-32, as in zip and PNG. It takes eight bytes at a time, since a tile map makes it most of a snapshot's cost.

/** Entry 256 × n + byte is the remainder of that byte followed by n zero bytes. */
let remainders: Int32Array | undefined;

function makeRemainders(): Int32Array {
  const table = new Int32Array(8 * 256);
  for (let i = 0; i < table.length; i++) {
    let crc = i < 256 ? i : table[i - 256];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    table[i] = crc;
  }
  return table;
}

/** The share of four bytes in the remainder. `first` is 256 × the number of bytes that follow them. */
function remainderOfWord(table: Int32Array, word: number, first: number): number {
  return (
    table[first + 768 + (word & 255)] ^
    table[first + 512 + ((word >>> 8) & 255)] ^
    table[first + 256 + ((word >>> 16) & 255)] ^
    table[first + (word >>> 24)]
  );
}

/** Of the bytes before `end`. */
export function crc32(view: DataView, end: number): number {
  remainders ??= makeRemainders();
  const table = remainders;
  let crc = -1;
  let at = 0;
  for (; at + 8 <= end; at += 8) {
    const later = remainderOfWord(table, view.getInt32(at + 4, true), 0);
    crc = later ^ remainderOfWord(table, crc ^ view.getInt32(at, true), 1024);
  }
  for (; at < end; at++) crc = (crc >>> 8) ^ table[(crc ^ view.getUint8(at)) & 255];
  return ~crc >>> 0;
}
