/* Text that a model wrote, on its way to being stored and shown. */
#pragma once

/** A few plain words in lower case, for g_free. NULL if `text` is anything else: nothing, a
 *  sentence, markup or a link. */
char *plain_phrase(const char *text);

/** The text on one line, for g_free. NULL if it is empty, or has markup or a link. */
char *plain_sentence(const char *text);
