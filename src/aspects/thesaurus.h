/* The topics that thesaurus.txt knows to be parts or properties of an item, and their synonyms. */
#pragma once

#include <stdint.h>

/** A number that the topic shares with its synonyms, or 0 if it is not listed. `key` is its
 *  lemma_key. Safe from many threads. */
uint32_t thesaurus_entry(uint64_t key);
