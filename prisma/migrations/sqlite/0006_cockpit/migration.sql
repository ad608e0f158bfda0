-- AlterTable
ALTER TABLE "Seat" ADD COLUMN "archivedAt" DATETIME;
ALTER TABLE "Seat" ADD COLUMN "requiredFiles" JSONB;

-- AlterTable
ALTER TABLE "Compaction" ADD COLUMN "item" INTEGER;
ALTER TABLE "Compaction" ADD COLUMN "twinId" TEXT;

-- CreateTable
CREATE TABLE "LoadReport" (
    "host" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "map" JSONB NOT NULL,
    "cost" JSONB NOT NULL,
    "reportedAt" DATETIME NOT NULL,

    PRIMARY KEY ("host", "harness", "dir")
);

-- CreateTable
CREATE TABLE "Incident" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seatId" TEXT,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "detail" TEXT,
    "remedy" TEXT NOT NULL,
    "since" DATETIME NOT NULL,
    "noticedAt" DATETIME NOT NULL,
    "clearedAt" DATETIME,
    "snoozedUntil" DATETIME,
    "snoozedBy" TEXT,
    "alertedAt" DATETIME,
    "silent" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "AlertDelivery" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "alerts" JSONB NOT NULL,
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "fault" TEXT,
    "createdAt" DATETIME NOT NULL,
    "dueAt" DATETIME NOT NULL,
    "giveUpAt" DATETIME NOT NULL,
    "attemptedAt" DATETIME
);

-- CreateTable
CREATE TABLE "MergedSeat" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seatId" TEXT NOT NULL,
    "dir" TEXT
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "key" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "slot" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "ms" INTEGER NOT NULL,
    "input" INTEGER NOT NULL,
    "cacheRead" INTEGER NOT NULL,
    "cacheWrite" INTEGER NOT NULL,
    "output" INTEGER NOT NULL,
    "copied" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("key", "sessionId")
);

-- CreateTable
CREATE TABLE "UsageSlot" (
    "sessionId" TEXT NOT NULL,
    "slot" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "level" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "ms" BIGINT NOT NULL,
    "input" BIGINT NOT NULL,
    "cacheRead" BIGINT NOT NULL,
    "cacheWrite" BIGINT NOT NULL,
    "output" BIGINT NOT NULL,

    PRIMARY KEY ("sessionId", "slot", "model", "level")
);

-- CreateTable
CREATE TABLE "LevelChange" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionId" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "level" TEXT NOT NULL,
    "item" INTEGER NOT NULL,
    "twinId" TEXT,
    CONSTRAINT "LevelChange_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LaneTaken" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionId" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "laneRepo" TEXT NOT NULL,
    "laneNumber" INTEGER,
    "laneBranch" TEXT,
    CONSTRAINT "LaneTaken_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Visit" (
    "callerId" TEXT NOT NULL PRIMARY KEY,
    "since" DATETIME NOT NULL,
    "lookedAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE INDEX "AlertDelivery_state_idx" ON "AlertDelivery"("state");

-- CreateIndex
CREATE INDEX "MergedSeat_dir_idx" ON "MergedSeat"("dir");

-- CreateIndex
CREATE INDEX "ModelCall_sessionId_slot_idx" ON "ModelCall"("sessionId", "slot");

-- CreateIndex
CREATE INDEX "UsageSlot_slot_idx" ON "UsageSlot"("slot");

-- CreateIndex
CREATE INDEX "LevelChange_sessionId_idx" ON "LevelChange"("sessionId");

-- CreateIndex
CREATE INDEX "LevelChange_twinId_idx" ON "LevelChange"("twinId");

-- CreateIndex
CREATE INDEX "LevelChange_at_idx" ON "LevelChange"("at");

-- CreateIndex
CREATE INDEX "LaneTaken_sessionId_idx" ON "LaneTaken"("sessionId");

-- CreateIndex
CREATE INDEX "LaneTaken_at_idx" ON "LaneTaken"("at");

-- CreateIndex
CREATE INDEX "Message_sentAt_idx" ON "Message"("sentAt");

-- CreateIndex
CREATE INDEX "Memory_at_idx" ON "Memory"("at");

-- CreateIndex
CREATE INDEX "Summary_at_idx" ON "Summary"("at");

-- CreateIndex
CREATE INDEX "Recovery_at_idx" ON "Recovery"("at");

-- CreateIndex
CREATE INDEX "Compaction_twinId_idx" ON "Compaction"("twinId");

-- CreateIndex
CREATE INDEX "Compaction_at_idx" ON "Compaction"("at");
