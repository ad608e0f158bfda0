CREATE FUNCTION watchbill_follow_memory() RETURNS TRIGGER LANGUAGE plpgsql AS $$
BEGIN
    IF (OLD."prompt", OLD."response", OLD."files") IS DISTINCT FROM (NEW."prompt", NEW."response", NEW."files") THEN
        DELETE FROM "MemoryVector" WHERE "memorySeq" = OLD."seq";
    ELSIF (OLD."seatId", OLD."projectId", OLD."sessionId") IS DISTINCT FROM (NEW."seatId", NEW."projectId", NEW."sessionId") THEN
        -- A new id makes each process read again whose memory it is.
        UPDATE "MemoryVector" SET "id" = DEFAULT WHERE "memorySeq" = OLD."seq";
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER "Memory_vector" AFTER UPDATE ON "Memory"
FOR EACH ROW EXECUTE FUNCTION watchbill_follow_memory();
