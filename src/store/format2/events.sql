-- An event's source is 0 if it was added live, else the generation whose fit read it from a file.
-- A fit writes under a source of its own, so its events take over at once or not at all.
CREATE TABLE event_source ( -- One row.
    source INTEGER NOT NULL, -- The one that counts, beside 0.
    events INTEGER NOT NULL  -- How many the two have.
) STRICT;
INSERT INTO event_source VALUES (0, 0);

CREATE TABLE events (
    source INTEGER NOT NULL,
    user   TEXT NOT NULL,
    item   TEXT NOT NULL,
    time   INTEGER NOT NULL,
    kind   INTEGER NOT NULL, -- 0 for a view, 1 for a cart, 2 for a purchase.
    PRIMARY KEY (source, user, item, time, kind)
) STRICT, WITHOUT ROWID;

-- The same by item. As an index, it would be written out of order, at a page for each row.
CREATE TABLE event_users (
    source INTEGER NOT NULL,
    item   TEXT NOT NULL,
    user   TEXT NOT NULL,
    PRIMARY KEY (source, item, user)
) STRICT, WITHOUT ROWID;
