const KB = 1024;
const MB = 1024 * KB;

const LINE_BYTES = 32 * MB;

/** What a sender may ask of the server, each well above real use. docs/limits.md lists them. */
export const LIMITS = {
  bodyBytes: {
    json: 2 * MB,
    /** Room for the longest line, with every character of it escaped. */
    batch: 2.25 * LINE_BYTES,
    githubDelivery: 5 * MB,
    upload: 500 * MB,
    /** Sign-in, and anything posted to a page. */
    form: 16 * KB,
  },
  /** Of the servers that Watchbill calls. A webhook's answer is not read at all. */
  answerBytes: { github: 32 * MB, model: 16 * MB, oauth: 1 * MB },
  urlBytes: 16 * KB,
  /** The URL included. */
  headerBytes: 32 * KB,
  lineBytes: LINE_BYTES,
  /** A file that has to be read whole, unpacked. */
  documentBytes: 128 * MB,
  nesting: { body: 32, record: 500 },
  /** A compressed file may always unpack to `bytes`, and beyond that to `ratio` times its size. */
  unpacked: { bytes: 256 * MB, ratio: 200, zstdWindowBytes: 128 * MB },
  waitMs: { headers: 20_000, nextBytes: 30_000, wholeRequest: 30 * 60_000, afterRefusal: 15_000 },
  perSecond: { credential: 1000, address: 50 },
  /** How many seconds' worth of requests may come at once. */
  burstSeconds: 30,
  /** Requests under way, streams and long polls among them. */
  open: { credential: 500, address: 200 },
  /** A machine's token speaks for all its seats, so it gets this many times a credential's rate and open requests. */
  machineFactor: 5,
  /** Events that a change stream's client may fall behind by. */
  unreadEvents: 1000,
} as const;

/** Those that Node's server enforces itself. */
export const HTTP_LIMITS = {
  maxHeaderSize: LIMITS.headerBytes,
  headersTimeout: LIMITS.waitMs.headers,
  requestTimeout: LIMITS.waitMs.wholeRequest,
  connectionsCheckingInterval: 10_000,
};

export function sizeInWords(bytes: number): string {
  return bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`;
}
