// Go's linker cuts a module's data into 100,000 segments, to leave out runs of zeros. The zeros
// compress to nothing and the segments' offsets do not, so one segment is a smaller download.

const HEADER_BYTES = 8;
const DATA_SECTION = 11;
const [ACTIVE, I32_CONST, END] = [0x00, 0x41, 0x0b];

/**
 * Writes a number in LEB128, at the format's greatest length.
 * @param {number} number
 */
const leb128 = (number) => [0, 7, 14, 21, 28].map((shift) => ((number >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));

/**
 * @param {Buffer} module
 * @returns {Buffer}
 */
export function mergeDataSegments(module) {
  let at = HEADER_BYTES;
  function readNumber() {
    let number = 0;
    for (let weight = 1; ; weight *= 0x80) {
      number += (module[at] & 0x7f) * weight;
      if (module[at++] < 0x80) return number;
    }
  }
  /** @param {number[]} bytes */
  function expect(...bytes) {
    if (!bytes.every((byte) => module[at++] === byte)) throw new Error(`the module's data has an unknown form at byte ${at}`);
  }

  while (module[at++] !== DATA_SECTION) {
    if (at > module.length) throw new Error("the module has no data");
    const length = readNumber();
    at += length;
  }
  const before = module.subarray(0, at);
  readNumber(); // the section's length
  const segments = Array.from({ length: readNumber() }, () => {
    expect(ACTIVE, I32_CONST);
    const offset = readNumber();
    expect(END);
    const length = readNumber();
    return { offset, bytes: module.subarray(at, (at += length)) };
  });

  const data = Buffer.alloc(segments.reduce((end, { offset, bytes }) => Math.max(end, offset + bytes.length), 0));
  for (const { offset, bytes } of segments) bytes.copy(data, offset);
  const head = [1, ACTIVE, I32_CONST, 0, END, ...leb128(data.length)];
  return Buffer.concat([before, Buffer.from([...leb128(head.length + data.length), ...head]), data, module.subarray(at)]);
}
