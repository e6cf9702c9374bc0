/* Profiles: a user's or an item's raw totals for each aspect. The model shrinks them on reading. */
#pragma once

#include "profile/corpus.h"

/** Where a quote is. A profile holds no text, so that erasing a review erases its words. */
typedef struct {
    int64_t review;   /* Its id; 0 if there is nothing to quote. */
    uint32_t mention; /* Among that review's, from 0. */
    uint32_t shared;  /* How many of the owner's reviews use the same words for the feature. */
} Citation;

typedef struct {
    uint32_t aspect;
    uint32_t mentions, praise, complaints; /* In votes. */
    float tone_sum, rating_sum;
    double tone_covariance; /* The sum of tone * (residual - its mean): did the rating follow the
                               tone? */
    Citation best_praise, best_complaint;
} AspectTotals;

/** One block with no pointer or padding, for g_free. Project files keep its bytes. */
typedef struct {
    uint32_t reviews;
    uint32_t count; /* Of tallies, which are in the order of their aspects. */
    double rating_sum, residual_sum;
    AspectTotals totals[];
} Profile;

size_t profile_size(const Profile *profile);

/** A checked copy of a profile's bytes, whose aspects must be below `aspects`. */
Profile *profile_from_bytes(const void *bytes, size_t size, size_t aspects, fire_error **err);

/** All zeros if `profile` is NULL or the aspect was never mentioned. */
const AspectTotals *profile_totals(const Profile *profile, size_t aspect);

/** The sum of its tallies' mentions. `profile` may be NULL. */
size_t profile_votes(const Profile *profile);

/** Which reviews count. Those in PART_NONE never do. */
typedef enum { ALL_ROWS, TRAINING_ROWS } Scope;

typedef struct {
    Profile **of; /* By the owner's number in the reviews; NULL if no review counts. */
    size_t count;
} Profiles;

/** A profile depends on its owner's reviews alone, and not on their order. */
Profiles *profiles_build(const Corpus *corpus, Owner owner, Scope scope, int threads,
                         fire_error **err);

/** The same from the training rows outside one fold (FOLDS for none), quickly: with no quotes. */
Profiles *profiles_without_fold(const Corpus *corpus, Owner owner, int fold, int threads,
                                fire_error **err);

void profiles_free(Profiles *profiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiles, profiles_free)

/** NULL for NO_STRING. */
static inline const Profile *profiles_get(const Profiles *profiles, uint32_t number)
{
    return number < profiles->count ? profiles->of[number] : NULL;
}
