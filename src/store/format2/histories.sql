-- Holds all that a list needs of a user's reviews, so that it reads a page and not one for each.
DROP INDEX reviews_by_user;
CREATE INDEX reviews_by_user ON reviews (user, id, item, time, rating, live) WHERE user IS NOT NULL;
