#include "aspects/traits/kind.h"

#include "aspects/people.h"
#include "aspects/traits/spelling.h"

enum { MOST_CANDIDATES = 60 };

/* How many reviews call the item so; 0 unless several people use the phrase. */
static size_t count_namings(const Reviews *reviews, const Occurrences *own, const Posting *posting)
{
    People people = {0};
    size_t namings = 0;
    uint32_t counted = NO_KEY;
    for (const Occurrence *at = occurrence_at(own, posting->last); at;
         at = occurrence_at(own, at->previous)) {
        people_add(&people, person_of(reviews, at->row));
        if (at->usages & USED(USAGE_KIND) && at->row != counted) {
            namings++;
            counted = at->row;
        }
    }
    return people.count == SEVERAL_PEOPLE ? namings : 0;
}

char *item_kind(FormContext item, const Reviews *reviews, const GArray *candidates, size_t count)
{
    const Posting *best = NULL;
    double most = 1;
    for (size_t c = 0; c < MIN(candidates->len, MOST_CANDIDATES); c++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, c);
        const Posting *posting = candidate->posting;
        size_t namings = count_namings(reviews, item.own, posting);

        /* "Pop filter" wins over "filter" if it has most of its uses. */
        double merit = (double)namings * (posting->length > 1 ? 1.6 : 1);
        if (namings >= CLAMP(count / 10, 2, 5) && merit > most && candidate_ratio(candidate) >= 3 &&
            is_kind_of_item(item, candidate)) {
            best = posting;
            most = merit;
        }
    }
    return best ? spell_phrase(reviews, item.own, best, USAGE_KIND, &(uint32_t){0}) : NULL;
}
