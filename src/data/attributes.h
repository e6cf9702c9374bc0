/* A review's attributes: the categories that came with it, such as a brand or a type of traveller.
 * Review.attributes holds them as a JSON object of strings. */
#pragma once

#include "base/json.h"
#include "data/reviews.h"

/** An object, perhaps empty, for json_decref. Reviews of one set that have the same attributes have
 *  the same Review.attributes pointer, so a result can be kept by that. */
json_t *review_attributes(const Review *review);

/** Sets them to `attributes`, which may be NULL. */
void review_set_attributes(Reviews *reviews, Review *review, const json_t *attributes);

/** The names of all attributes, in the order of their first appearance. For g_strfreev. */
GStrv reviews_attribute_names(const Reviews *reviews);

bool attribute_is_too_long(const char *name_or_value);

/** Whether a column of that name is likely to identify a person. */
bool attribute_is_personal(const char *name);

/** Whether the value is an e-mail or IP address, or a link. */
bool attribute_value_is_personal(const char *value);

/** Whether a word of the name, as in "helpfulVotes", is in a list of column_aliases.h. */
bool attribute_has_word(const char *name, const char *list);
