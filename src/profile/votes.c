#include "profile/votes.h"

size_t votes_of(const Mentions *mentions, size_t review, Owner owner, Vote votes[MAX_ASPECTS])
{
    size_t count = 0;
    for (size_t m = mentions->first[review]; m < mentions->first[review + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        uint16_t aspect = mention_aspect(mention, owner);
        size_t v = 0;
        while (v < count && votes[v].aspect != aspect)
            v++;
        if (aspect == NO_ASPECT || v == MAX_ASPECTS)
            continue;
        if (v == count)
            votes[count++] = (Vote){aspect};
        if (votes[v].mentions < UINT16_MAX)
            votes[v].tone += (mention->tone - votes[v].tone) / (float)++votes[v].mentions;
    }
    return count;
}
