-- A thought has a column of its own, so that a search can leave it out.
-- Letters without case (Chinese, Arabic) separate words here; lib/db/search finds them as substrings.
CREATE VIRTUAL TABLE "MemoryIndex" USING fts5(
    shared,
    thought,
    content = '',
    contentless_delete = 1,
    tokenize = "porter unicode61 remove_diacritics 2 categories 'Lu Ll Lt Nd'"
);

-- A migration that rebuilds "Memory" drops these triggers, and has to create them again.
CREATE TRIGGER "Memory_index_insert" AFTER INSERT ON "Memory" BEGIN
    INSERT INTO "MemoryIndex" (rowid, shared, thought)
    VALUES (new."seq", concat_ws(' ', new."prompt", new."response", new."files", new."refs"), new."thought");
END;

CREATE TRIGGER "Memory_index_update" AFTER UPDATE OF "prompt", "thought", "response", "files", "refs" ON "Memory" BEGIN
    DELETE FROM "MemoryIndex" WHERE rowid = old."seq";
    INSERT INTO "MemoryIndex" (rowid, shared, thought)
    VALUES (new."seq", concat_ws(' ', new."prompt", new."response", new."files", new."refs"), new."thought");
END;

CREATE TRIGGER "Memory_index_delete" AFTER DELETE ON "Memory" BEGIN
    DELETE FROM "MemoryIndex" WHERE rowid = old."seq";
END;
