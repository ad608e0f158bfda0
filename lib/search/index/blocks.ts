import { promisify } from "node:util";
import { brotliCompress, brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const compress = promisify(brotliCompress);

/** Large enough to compress well, small enough to unpack a hundred for one search. */
const BLOCK_SIZE = 16 * 1024;
/** Below this, handing the work to another thread costs more than doing it. */
const PACKED_AT_ONCE = 4096;
const PARAMS = { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 16 };

export interface Block<Member> {
  packed: Uint8Array;
  members: { member: Member; start: number; bytes: number }[];
}

async function pack<Member extends { text: string }>(group: readonly Member[]): Promise<Block<Member>> {
  const buffer = Buffer.allocUnsafe(group.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0));
  let end = 0;
  const members = group.map((member) => {
    const start = end;
    end += buffer.write(member.text, start);
    return { member, start, bytes: end - start };
  });
  const squeeze = buffer.length < PACKED_AT_ONCE ? brotliCompressSync : compress;
  return { packed: await squeeze(buffer, { params: PARAMS }), members };
}

export function packBlocks<Member extends { text: string }>(
  all: readonly Member[],
): Promise<Block<Member>[]> {
  const groups: Member[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const member of all) {
    if (size + member.text.length > BLOCK_SIZE) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)?.push(member);
    size += member.text.length;
  }
  return Promise.all(groups.map(pack));
}

export function unpackBlock(packed: Uint8Array): Buffer {
  return brotliDecompressSync(packed, { chunkSize: BLOCK_SIZE * 1.25 });
}
