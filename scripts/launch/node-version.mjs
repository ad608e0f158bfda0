// Loaded before any check of Node's version, so this folder keeps to syntax and imports that old versions have.

/**
 * The versions that Prisma and Vite run on.
 * @param {string} version
 * @returns {boolean}
 */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major >= 23 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19);
}

/**
 * @param {string} version
 * @returns {string | null}
 */
export function nodeObjection(version) {
  if (isSupportedNode(version)) return null;
  return `Watchbill needs Node 20.19 or later (22.12 or later after Node 20), and this is v${version}. Get it from https://nodejs.org.`;
}
