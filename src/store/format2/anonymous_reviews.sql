-- Finds a copy of a review that has no user, without reading all the reviews of its item.
CREATE INDEX anonymous_reviews ON reviews (item, length(text), substr(text, 1, 12))
WHERE user IS NULL;
