/* Questions about English text, answered from general knowledge. Safe from many threads. */
#pragma once

#include "text/dictionary.h"

#include <stdbool.h>
#include <stddef.h>

/** Whether the text seems to name or address somebody. In doubt, it says so. */
bool text_names_a_person(const char *text, size_t length);

/** Whether it is free of markup and addresses, and names no person. */
bool text_is_quotable(const char *text, size_t length);

/** Whether a noun phrase takes "are": "thin walls" does; "lack of towels" and "staff" do not. */
bool text_is_plural(const char *phrase);

/** Of a lower-case word; NULL if it is not listed. */
const Meaning *text_meaning(const char *word);

/** Points into `text`. */
const char *text_last_word(const char *text);

/** "a" or "an". */
const char *text_article(const char *phrase);
