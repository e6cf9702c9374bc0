/* An answer's findings in plain words, the same in the terminal, the page and the report. */
#pragma once

#include "base/json.h"

/** Gives each of the answer's changes a "text", and the answer its "title", "extent" and
 *  "headlines". */
void insights_add_sentences(json_t *answer);

/** The "item_name" of an object, or else its "item". */
const char *insights_item_name(const json_t *entry);

/** A group's value, or a word for the lack of one. */
const char *group_name(const json_t *group);

/** "1,204", for g_free. */
char *count_in_words(double count);
