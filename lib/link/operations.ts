import { ingestBundle } from "./server/batches";
import { waitForChanges } from "./server/changes";
import { listCheckouts, reportCheckout, reportMove } from "./server/checkouts";
import { listOwedConversations, nextConversation, noteConversation } from "./server/conversations";
import { reportMissing, reportSkipped, reportStatus, takeInventory } from "./server/files";
import { findOrigin, listWantedMaps, reportMap } from "./server/load-maps";
import { settleOrder, takeOrders } from "./server/orders";
import { listWatched, offerFolders, readPrivacy } from "./server/setup";
import { endStart, listStarts, seatStart, takeStart } from "./server/starts";
import { listDueWorkFiles, settleWorkFiles, stockWorkFiles } from "./server/work-files";

/** The server's side of a collector. Each is also `POST /collector/NAME`. A single batch goes the way that a hook's does. */
export const LINK_OPERATIONS = {
  wait: waitForChanges,
  privacy: readPrivacy,
  offer: offerFolders,
  folders: listWatched,
  batches: ingestBundle,
  inventory: takeInventory,
  skipped: reportSkipped,
  missing: reportMissing,
  status: reportStatus,
  checkouts: listCheckouts,
  checkout: reportCheckout,
  moved: reportMove,
  maps: listWantedMaps,
  origin: findOrigin,
  map: reportMap,
  orders: takeOrders,
  outcome: settleOrder,
  starts: listStarts,
  start: takeStart,
  "start-session": seatStart,
  "start-ended": endStart,
  "work-folder": stockWorkFiles,
  "work-files": listDueWorkFiles,
  "work-files-done": settleWorkFiles,
  conversations: listOwedConversations,
  conversation: nextConversation,
  "conversation-done": noteConversation,
};
