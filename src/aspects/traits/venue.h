/* Items that stand somewhere, such as hotels and restaurants. */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** `kind` may be NULL. */
bool kind_is_venue(const char *kind);

/** For g_free. A guest has a "quiet room", but a hotel is praised for its "quiet rooms". */
char *spell_for_all_guests(const char *phrase);

/** Sets the town and the landmarks of `traits`, and words its traits and consensus as a venue's. */
void describe_venue(FormContext forms, const OpinionContext *item, Traits *traits);
