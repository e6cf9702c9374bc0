/* Chooses the traits to show from the candidates. */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** Fills the rows of `traits`, and writes each one's posting. */
void select_traits(FormContext forms, const OpinionContext *opinions, const GArray *candidates,
                   Traits *traits, const Posting *postings[MOST_TRAITS]);
