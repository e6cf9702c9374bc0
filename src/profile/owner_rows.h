/* Each user's reviews, or each item's. */
#pragma once

#include "base/row_index.h"
#include "profile/corpus.h"

typedef struct {
    const Reviews *reviews;
    Owner owner;
    unsigned parts; /* A bit for each that counts. */
    int fold;       /* Training rows to leave out; FOLDS for none. */
} OwnerRows;

static inline uint32_t owner_of_row(const void *context, size_t row)
{
    const OwnerRows *chosen = context;
    const Review *review = &chosen->reviews->rows[row];
    bool counts = (chosen->parts >> review->part & 1) &&
                  !(review->part == PART_TRAIN && review->fold == chosen->fold);
    return counts ? review_owner(review, chosen->owner) : NO_STRING;
}

static inline bool rows_by_owner(RowIndex *index, OwnerRows chosen, fire_error **err)
{
    size_t owners = string_table_count(owner_names(chosen.reviews, chosen.owner));
    return row_index_build(index, chosen.reviews->count, owners, owner_of_row, &chosen, err);
}
