/* What an item is, as its reviews have it. */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** Sets the kind and the full kind of `traits`. */
void find_kind(FormContext forms, const OpinionContext *item, const GArray *candidates,
               Traits *traits);
