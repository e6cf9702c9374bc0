/* Specificity: could a reader of held-out reviews tell which item a sentence is about? Each item
 * has a language model of its reviews' words, with Dirichlet smoothing (Zhai and Lafferty, 2001).
 */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct ItemWords ItemWords;

ItemWords *item_words_new(size_t items);
void item_words_free(ItemWords *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ItemWords, item_words_free)

/** All of one item's texts must be added before the next item's. */
void item_words_add(ItemWords *words, uint32_t item, const char *text);

/** The chance that `item` fits the sentence best among ten, the other nine drawn at random. */
double specificity_of(const ItemWords *words, uint32_t item, const char *sentence);
