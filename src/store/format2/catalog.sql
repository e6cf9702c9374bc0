CREATE TABLE catalog (
    item       TEXT PRIMARY KEY,
    live       INTEGER NOT NULL, -- Whether it was added live, and no fit's file has had it since.
    changed    INTEGER NOT NULL, -- catalog_version.version at its last live change; 0 if none.
    attributes TEXT NOT NULL     -- JSON: a text, or a list of texts, for each.
) STRICT;
CREATE INDEX catalog_changes ON catalog (changed) WHERE changed > 0;

CREATE TABLE catalog_version ( -- One row.
    version INTEGER NOT NULL, -- Rises with each change.
    items   INTEGER NOT NULL  -- The triggers below keep the count.
) STRICT;
INSERT INTO catalog_version VALUES (0, 0);

CREATE TRIGGER catalog_item_added AFTER INSERT ON catalog BEGIN
    UPDATE catalog_version SET items = items + 1;
END;

CREATE TRIGGER catalog_item_deleted AFTER DELETE ON catalog BEGIN
    UPDATE catalog_version SET items = items - 1, version = version + 1;
END;
