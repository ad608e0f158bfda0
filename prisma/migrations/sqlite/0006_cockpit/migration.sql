-- AlterTable
ALTER TABLE "Seat" ADD COLUMN "archivedAt" DATETIME;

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
