CREATE TABLE origin ( -- One row.
    format INTEGER NOT NULL -- The one that the project was begun in, which sets some defaults.
) STRICT;
INSERT INTO origin SELECT iif(user_version = 0, 2, user_version) FROM pragma_user_version;
