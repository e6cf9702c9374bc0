/* What the words around a phrase say of it. Words here are tagged, and usages are bits. */
#pragma once

#include "aspects/traits/usage.h"
#include "text/words.h"

/** "'s", whether or not it stands for "is" here. */
bool word_is_possessive(const Word *word);

/** Whether it has a capital that the start of a sentence does not explain. */
bool word_is_proper(const Word *word);

/** A noun, or any word of a name. */
bool word_is_nominal(const Word *word);

/** What the determiner and the preposition say of the noun phrase that ends in `head`. */
unsigned usages_of_noun(const Word *head);

/** What the capitals say of the words from `first` to `last`. */
unsigned usages_of_spelling(const Word *first, const Word *last);

/** Whether "not", "less" or the like stands before the adjective. */
bool adjective_is_negated(const Word *adjective);

/** The head of what the adjective is said of, as "walls" in "the walls are thin"; or NULL. */
const Word *adjective_subject(const Word *adjective);

/** Whether it is said of the item as a whole, rather than of something that is named. */
bool adjective_describes_item(const Word *adjective);
