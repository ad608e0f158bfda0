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
CREATE TABLE "MergedSeat" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seatId" TEXT NOT NULL,
    "dir" TEXT
);

-- CreateIndex
CREATE INDEX "MergedSeat_dir_idx" ON "MergedSeat"("dir");

-- CreateIndex
CREATE INDEX "Memory_at_idx" ON "Memory"("at");

-- CreateIndex
CREATE INDEX "Summary_at_idx" ON "Summary"("at");
