CREATE VIRTUAL TABLE review_search USING fts5 (
    text, content = reviews, content_rowid = id, columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);

-- FTS5 writes a segment for each statement, so new reviews wait here and enter it at once, before
-- their transaction commits.
CREATE TABLE unindexed (review INTEGER PRIMARY KEY) STRICT;
INSERT INTO unindexed SELECT id FROM reviews;

CREATE TRIGGER review_enters_search AFTER INSERT ON reviews BEGIN
    INSERT INTO unindexed VALUES (new.id);
END;

CREATE TRIGGER review_leaves_search AFTER DELETE ON reviews BEGIN
    INSERT INTO review_search (review_search, rowid, text)
    SELECT 'delete', old.id, old.text WHERE old.id NOT IN unindexed;
    DELETE FROM unindexed WHERE review = old.id;
END;
