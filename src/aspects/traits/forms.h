/* Whether a keyphrase is fit to show, and as what. */
#pragma once

#include "aspects/traits/candidates.h"
#include "aspects/traits/item_traits.h"

/** What is known of one item. */
typedef struct {
    const KeyphraseCounts *usual;
    const Occurrences *own;
    const Words *name; /* Its name and brand, or else its id. */
    bool has_name;
    bool is_venue; /* Then "this burger" is a dish of its own, and no other item. */
} FormContext;

typedef struct {
    TraitForm form;
    bool proper;         /* It keeps its capitals. */
    bool definite;       /* It takes "the". */
    bool lacked;         /* Reviews mostly say that there is none. */
    bool in_name;        /* The item's name says as much. */
    bool maybe_own_name; /* It is a name, which may be the item's or its maker's. */
    bool is_part;       /* Reviews mostly say "the gooseneck", as of something that the item has. */
    bool is_other_kind; /* Other items are called so, as the "strings" that a cleaner cleans. */
    TraitFact fact;
} Form;

/** False for a fragment, filler, a person, and the item's own name or kind. */
bool form_of(FormContext item, const Candidate *candidate, Form *form);

/** The same for a joined phrase that completes a noun, whose form `form` holds. */
bool form_of_joined(FormContext item, const Candidate *candidate, Form *form);

/** Whether it is a common noun that reviews use as in "this tuner". */
bool is_kind_of_item(FormContext item, uint64_t key);

/** Whether other reviews often use a kind so, and seldom as in "my guitar". */
bool is_mostly_kind(FormContext item, uint64_t key);

/** Whether it is a name that reviews use as in "a hotel in Lisbon". */
bool is_town(FormContext item, uint64_t key);

/** Whether it is mostly written with a capital. */
bool is_proper_phrase(FormContext item, uint64_t key);

/** Whether the item's reviews use that word so many times more than others do. */
bool is_telling(FormContext item, uint64_t stem, double ratio);
