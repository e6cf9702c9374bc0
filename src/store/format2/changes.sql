-- A row for each item that has enough dated reviews to be tested for a change.
CREATE TABLE changes (
    item       TEXT NOT NULL,
    generation INTEGER NOT NULL,
    p          REAL NOT NULL,
    bytes      BLOB NOT NULL,
    PRIMARY KEY (item, generation)
) STRICT;
CREATE INDEX changes_by_p ON changes (generation, p);

CREATE TRIGGER generation_takes_changes AFTER DELETE ON generations BEGIN
    DELETE FROM changes WHERE generation = old.id;
END;

-- They may name a phrase of the review, and count its writer as one of three.
CREATE TRIGGER review_leaves_changes BEFORE DELETE ON reviews BEGIN
    DELETE FROM changes WHERE item = old.item
        AND generation IN (SELECT generation FROM findings WHERE review = old.id);
END;
