-- AlterTable
ALTER TABLE "Seat" ADD COLUMN     "archivedAt" TIMESTAMP(3),
ADD COLUMN     "requiredFiles" JSONB;

-- CreateTable
CREATE TABLE "LoadReport" (
    "host" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "map" JSONB NOT NULL,
    "cost" JSONB NOT NULL,
    "reportedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LoadReport_pkey" PRIMARY KEY ("host","harness","dir")
);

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
