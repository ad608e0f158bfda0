-- AlterTable
ALTER TABLE "Seat" ADD COLUMN "archivedAt" DATETIME;
ALTER TABLE "Seat" ADD COLUMN "requiredFiles" JSONB;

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

-- CreateIndex
CREATE INDEX "AlertDelivery_state_idx" ON "AlertDelivery"("state");

-- CreateIndex
CREATE INDEX "MergedSeat_dir_idx" ON "MergedSeat"("dir");

-- CreateIndex
CREATE INDEX "Memory_at_idx" ON "Memory"("at");

-- CreateIndex
CREATE INDEX "Summary_at_idx" ON "Summary"("at");
