/* Which reviews `fire reviews` lists for a topic and a tone, and what it marks in them. It counts
 * as topics.h does. */
#pragma once

#include "insights/topic.h"

typedef struct PassageFinder PassageFinder;

/** A review is listed if it judges the aspect or names the trait, in that tone. Either may be
 * absent (NO_ASPECT, NULL), and with neither the tone is the rating's. UNCLEAR is any. Borrows
 * `source`. */
PassageFinder *passage_finder_new(const TopicSource *source, uint16_t aspect, const char *trait,
                                  Verdict tone);
void passage_finder_free(PassageFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PassageFinder, passage_finder_free)

typedef struct {
    Span span;
    Verdict tone;
} Mark;

/** Whether the review is listed. `marks`, an array of Mark, gains its passages. */
bool passage_finder_mark(PassageFinder *finder, uint32_t row, GArray *marks);

/** An array of {"start", "end", "text", "tone"}, in order and with none overlapping another. The
 *  offsets count characters. It sorts `marks`. */
json_t *marks_to_json(const char *text, GArray *marks);
