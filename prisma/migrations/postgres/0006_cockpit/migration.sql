-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "archivedAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "MergedSeat" (
    "id" TEXT NOT NULL,
    "seatId" TEXT NOT NULL,
    "dir" TEXT,

    CONSTRAINT "MergedSeat_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "MergedSeat_dir_idx" ON "MergedSeat"("dir");

-- CreateIndex
CREATE INDEX "Memory_at_idx" ON "Memory"("at");

-- CreateIndex
CREATE INDEX "Summary_at_idx" ON "Summary"("at");
