/* What an item is, and where, as its reviews have it. */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** Whether a kind, which may be NULL, is of something that stands in a town. */
bool kind_is_venue(const char *kind);

/** Sets the kind, the full kind, the town and the landmark of `traits`. */
void find_kind(FormContext forms, const OpinionContext *item, const GArray *candidates,
               Traits *traits);
