-- How far a session is indexed. A new key tells work begun on its former text that it is void.
CREATE TABLE "SearchSession" (
    "key" INTEGER PRIMARY KEY AUTOINCREMENT,
    "sessionId" TEXT NOT NULL UNIQUE,
    -- Its seat when it was first indexed. Its entries carry this as a word, to narrow a search early.
    "shelf" TEXT NOT NULL,
    "items" INTEGER NOT NULL DEFAULT 0,
    "whole" INTEGER NOT NULL DEFAULT 0,
    -- The harness's id for the session whose history it repeats under new times.
    "forkOf" TEXT,
    -- The tools of the calls that await a result, as JSON.
    "calls" TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX "SearchSession_unfinished_idx" ON "SearchSession" ("key") WHERE "whole" = 0;
INSERT INTO "SearchSession" ("sessionId", "shelf")
SELECT s."id", s."seatId" FROM "Session" s JOIN "Archive" a ON a."sessionId" = s."id" ORDER BY s."lastActivityAt";

-- One message of a transcript, one memory or one mail.
CREATE TABLE "SearchEntry" (
    -- Its time in milliseconds, plus "shift" if that was taken. So the word indexes are in order of time.
    "id" INTEGER PRIMARY KEY,
    "shift" INTEGER NOT NULL,
    -- 0 for a key of "SearchSession", 1 for a memory's seq, 2 for a message's.
    "source" INTEGER NOT NULL,
    "ref" INTEGER NOT NULL,
    "part" TEXT NOT NULL,
    "item" INTEGER,
    "tool" TEXT,
    -- Shared by a fork's copy.
    "digest" INTEGER,
    -- The archived record that holds a message. Dialogue also has a copy in a block, at these bytes.
    "record" INTEGER,
    "block" INTEGER,
    "start" INTEGER,
    "bytes" INTEGER
);
CREATE INDEX "SearchEntry_source_idx" ON "SearchEntry" ("source", "ref", "digest");

-- Dialogue, compressed. It is a small share of an archive, and a search ranks much more of it than of the rest.
CREATE TABLE "SearchBlock" ("id" INTEGER PRIMARY KEY, "text" BLOB NOT NULL);

-- Memories and mail that await indexing.
CREATE TABLE "SearchQueue" ("source" INTEGER NOT NULL, "ref" INTEGER NOT NULL, PRIMARY KEY ("source", "ref")) WITHOUT ROWID;
INSERT INTO "SearchQueue" SELECT 1, "seq" FROM "Memory" UNION ALL SELECT 2, "seq" FROM "Message";

-- Text arrives folded. Each kind has its own index, so that tool output does not slow a search of the rest.
CREATE VIRTUAL TABLE "SearchTalk" USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE "SearchWork" USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE "SearchMemory" USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE "SearchMail" USING fts5(words, content = '', contentless_delete = 1, tokenize = 'ascii');
INSERT INTO "SearchTalk" ("SearchTalk", rank) VALUES ('automerge', 8);
INSERT INTO "SearchWork" ("SearchWork", rank) VALUES ('automerge', 8);
INSERT INTO "SearchWork" ("SearchWork", rank) VALUES ('hashsize', 8388608);

-- A migration that rebuilds "Memory" or "Message" drops these triggers, and has to create them again.
CREATE TRIGGER "Memory_search_insert" AFTER INSERT ON "Memory" BEGIN
    INSERT OR IGNORE INTO "SearchQueue" VALUES (1, new."seq");
END;

CREATE TRIGGER "Memory_search_update" AFTER UPDATE OF "prompt", "thought", "response", "files", "at", "seatId", "projectId", "sessionId" ON "Memory" BEGIN
    DELETE FROM "SearchMemory" WHERE rowid IN (SELECT "id" FROM "SearchEntry" WHERE "source" = 1 AND "ref" = old."seq");
    DELETE FROM "SearchEntry" WHERE "source" = 1 AND "ref" = old."seq";
    INSERT OR IGNORE INTO "SearchQueue" VALUES (1, new."seq");
END;

CREATE TRIGGER "Memory_search_delete" AFTER DELETE ON "Memory" BEGIN
    DELETE FROM "SearchMemory" WHERE rowid IN (SELECT "id" FROM "SearchEntry" WHERE "source" = 1 AND "ref" = old."seq");
    DELETE FROM "SearchEntry" WHERE "source" = 1 AND "ref" = old."seq";
    DELETE FROM "SearchQueue" WHERE "source" = 1 AND "ref" = old."seq";
END;

CREATE TRIGGER "Message_search_insert" AFTER INSERT ON "Message" BEGIN
    INSERT OR IGNORE INTO "SearchQueue" VALUES (2, new."seq");
END;

CREATE TRIGGER "Message_search_update" AFTER UPDATE OF "subject", "body", "retractedAt", "sentAt" ON "Message" BEGIN
    DELETE FROM "SearchMail" WHERE rowid IN (SELECT "id" FROM "SearchEntry" WHERE "source" = 2 AND "ref" = old."seq");
    DELETE FROM "SearchEntry" WHERE "source" = 2 AND "ref" = old."seq";
    INSERT OR IGNORE INTO "SearchQueue" VALUES (2, new."seq");
END;

CREATE TRIGGER "Message_search_delete" AFTER DELETE ON "Message" BEGIN
    DELETE FROM "SearchMail" WHERE rowid IN (SELECT "id" FROM "SearchEntry" WHERE "source" = 2 AND "ref" = old."seq");
    DELETE FROM "SearchEntry" WHERE "source" = 2 AND "ref" = old."seq";
    DELETE FROM "SearchQueue" WHERE "source" = 2 AND "ref" = old."seq";
END;
