CREATE TABLE traits (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- New whenever they are found again.
    item       TEXT NOT NULL,
    generation INTEGER NOT NULL,
    reviews    INTEGER NOT NULL, -- That they were found in, ...
    unread     INTEGER NOT NULL, -- ... and that have been added since.
    bytes      BLOB NOT NULL,
    UNIQUE (item, generation)
) STRICT;

CREATE INDEX reviews_by_item_time ON reviews (item, time);

-- They may quote the review, and count its writer as one of three.
CREATE TRIGGER review_leaves_traits BEFORE DELETE ON reviews BEGIN
    DELETE FROM traits WHERE item = old.item
        AND generation IN (SELECT generation FROM findings WHERE review = old.id);
END;
