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
