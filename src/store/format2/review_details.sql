-- More of a row of reviews. One with none of these has no row here.
CREATE TABLE review_details (
    review       INTEGER PRIMARY KEY,
    given_id     TEXT,             -- NULL if its id is the hash of its content.
    user_is_name INTEGER NOT NULL, -- Whether other people may have the same user.
    posted       INTEGER NOT NULL, -- Whether it came as JSON with its id, and not from a file.
    attributes   TEXT              -- A JSON object of strings.
) STRICT;
CREATE INDEX review_details_by_id ON review_details (given_id) WHERE given_id IS NOT NULL;

CREATE TRIGGER review_details_deleted AFTER DELETE ON reviews BEGIN
    DELETE FROM review_details WHERE review = old.id;
END;
