// A cursor belongs to one session, so each session of a file that holds several is a source of its own.

const SEPARATOR = "#session=";

export function partPath(file: string, key: string | null): string {
  return key === null ? file : `${file}${SEPARATOR}${encodeURIComponent(key)}`;
}

export function fileOfSource(path: string): string {
  const at = path.lastIndexOf(SEPARATOR);
  return at === -1 ? path : path.slice(0, at);
}
