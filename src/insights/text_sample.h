/* A sample of some reviews' text in two sides, and what it says of each keyphrase. */
#pragma once

#include "aspects/people.h"
#include "aspects/traits/forms.h"
#include "insights/topic.h"

enum { UNHAPPY, HAPPY, SIDES, LATER = UNHAPPY, EARLIER = HAPPY };

typedef struct {
    const TopicSource *source;
    int64_t time; /* That parts the two sides; 0 if the rating does. */
    FormContext forms;
    double reviews[SIDES], amount[SIDES];
    double bad; /* Of its reviews, those with 2.5 stars or fewer. */
} TextSample;

/** In how many of the sample's reviews a keyphrase is. */
typedef struct {
    double reviews[SIDES], praised[SIDES], lacked[SIDES], faulted;
    People people;
} PhraseUse;

/** Reads into `own`, which must be that of its `forms`. If `brief`, it reads only as much of the
 * happy side as there is of the other. */
bool text_sample_read(TextSample *sample, Occurrences *own, RowSet set, bool brief,
                      fire_error **err);

PhraseUse text_sample_use(const TextSample *sample, const Posting *posting);

/** How good a topic of one kind the keyphrase is; 0 if it is none. */
typedef double MeritFn(const TextSample *sample, const PhraseUse *use, const Candidate *phrase);

MeritFn complaint_merit, praise_merit;
MeritFn unusual_merit; /* Commoner than in the shop, however it is meant. */
MeritFn newness_merit; /* Far commoner after the sample's time than before, or far rarer. */
