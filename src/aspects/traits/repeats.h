/* Whether two traits of one item say the same thing. */
#pragma once

#include "aspects/traits/forms.h"

/** By their words' stems: "wine hour" repeats "free wine". */
bool phrases_repeat(FormContext item, const Posting *a, const Posting *b);

/** By their letters or the thesaurus: "mini bar" repeats "free minibar", "smoky" "smoke", and
 * "aroma" "smell". */
bool spellings_repeat(const char *a, const char *b);
