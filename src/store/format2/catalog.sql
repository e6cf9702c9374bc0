CREATE TABLE catalog (
    item       TEXT PRIMARY KEY,
    changed    INTEGER NOT NULL, -- catalog_version.version at its last live change; 0 if none.
    attributes TEXT NOT NULL     -- JSON: a text, or a list of texts, for each.
) STRICT;

CREATE TABLE catalog_version ( -- One row.
    version INTEGER NOT NULL -- Rises with each change.
) STRICT;
INSERT INTO catalog_version VALUES (0);
