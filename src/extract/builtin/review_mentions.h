/* The mentions of one review, which depend on its text alone. */
#pragma once

#include "extract/builtin/tagger.h"
#include "extract/mentions.h"

/** The limits on a review's title and body together, and again on its pros and on its cons. They
 *  bound the work of tagging, and that of encoding the phrases that it finds. */
enum { MOST_BYTES_READ = 20000, MOST_MENTIONS = 100 };

/** Adds them, but does not end the review. Safe from many threads. */
bool review_mentions_add(const Tagger *tagger, const Review *review, Mentions *mentions,
                         fire_error **err);
