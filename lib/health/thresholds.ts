import type { Thresholds } from "./model";

export const DEFAULT_THRESHOLDS: Thresholds = {
  depthTurns: 30,
  tokenShare: 0.8,
  criticalTokenShare: 0.9,
  /** For similarity by words. `npm run bench -- drift` shows what other values would do. */
  driftSimilarity: 0.08,
  driftCosine: 0.6,
  repeatedErrors: 3,
  staleAfterTurns: 20,
  toolFailureShare: 0.3,
};
