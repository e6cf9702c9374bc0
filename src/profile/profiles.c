/* Builds every user's or item's profile from a corpus. */
#include "base/memory.h"
#include "base/parallel.h"
#include "profile/citations.h"
#include "profile/owner_rows.h"
#include "profile/votes.h"

#include <stdatomic.h>

/* Under the paper's method, needs and features are numbered one after the other. */
enum { MOST_ASPECTS = 2 * MAX_ASPECTS, OWNERS_PER_CHUNK = 64 };

/* Sums are doubles until the end, so that the order of the reviews leaves no trace. */
typedef struct {
    uint32_t mentions, praise, complaints;
    double tone, rating, tone_covariance;
} Sums;

typedef struct {
    Sums sums[MOST_ASPECTS];
    uint16_t touched[MOST_ASPECTS];
    size_t touched_count;
    Citer *citer; /* NULL where no quotes are wanted. */
} ProfileBuilder;

typedef struct {
    const Corpus *corpus;
    Owner owner;
    unsigned parts; /* A bit for each that counts. */
    int fold;       /* Left out. */
    bool quoted;

    RowIndex index;
    ProfileBuilder *builders;
    Profiles *profiles;
    atomic_bool out_of_memory;
} Job;

static double residual_of(const Job *job, size_t row)
{
    Residual residual = job->corpus->residuals[row];
    return job->owner == OWNER_USER ? residual.user : residual.item;
}

static void add_votes(ProfileBuilder *builder, const Job *job, size_t row, double mean_residual)
{
    Vote votes[MAX_ASPECTS];
    size_t count = votes_of(job->corpus->mentions, row, job->owner, votes);
    for (const Vote *vote = votes; vote < votes + count; vote++) {
        g_assert(vote->aspect < MOST_ASPECTS);
        Sums *sums = &builder->sums[vote->aspect];
        if (sums->mentions++ == 0)
            builder->touched[builder->touched_count++] = vote->aspect;
        sums->praise += verdict_of(vote->tone) == PRAISE;
        sums->complaints += verdict_of(vote->tone) == FAULT;
        sums->tone += vote->tone;
        sums->tone_covariance += vote->tone * (residual_of(job, row) - mean_residual);
        sums->rating += job->corpus->reviews->rows[row].rating;
    }
}

static int by_number(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

/* Moves the sums into a new profile, which leaves the builder clear. */
static Profile *take_tallies(ProfileBuilder *builder)
{
    size_t count = builder->touched_count;
    Profile *profile = g_try_malloc0(sizeof(Profile) + count * sizeof(AspectTotals));
    qsort(builder->touched, count, sizeof *builder->touched, by_number);
    for (size_t t = 0; t < count; t++) {
        Sums *sums = &builder->sums[builder->touched[t]];
        if (profile)
            profile->totals[profile->count++] = (AspectTotals){builder->touched[t],
                                                               sums->mentions,
                                                               sums->praise,
                                                               sums->complaints,
                                                               (float)sums->tone,
                                                               (float)sums->rating,
                                                               (float)sums->tone_covariance};
        *sums = (Sums){0};
    }
    builder->touched_count = 0;
    return profile;
}

static Profile *build_one(ProfileBuilder *builder, const Job *job, const uint32_t *rows,
                          size_t count)
{
    Profile totals = {(uint32_t)count};
    for (size_t r = 0; r < count; r++) {
        totals.rating_sum += job->corpus->reviews->rows[rows[r]].rating;
        totals.residual_sum += residual_of(job, rows[r]);
    }
    for (size_t r = 0; r < count; r++)
        add_votes(builder, job, rows[r], totals.residual_sum / (double)count);
    Profile *profile = take_tallies(builder);
    if (!profile)
        return NULL;

    totals.count = profile->count;
    *profile = totals;
    if (builder->citer)
        citer_choose(builder->citer, rows, count, profile);
    return profile;
}

static void build_some(void *context, size_t begin, size_t end, int worker)
{
    Job *job = context;
    for (size_t o = begin; o < end; o++) {
        size_t count;
        const uint32_t *rows = rows_of(&job->index, o, &count);
        if (count == 0)
            continue;
        job->profiles->of[o] = build_one(&job->builders[worker], job, rows, count);
        if (!job->profiles->of[o])
            job->out_of_memory = true;
    }
}

static bool build_all(Job *job, int threads, fire_error **err)
{
    bool ready = true;
    for (int t = 0; t < threads && ready && job->quoted; t++) {
        job->builders[t].citer = citer_new(job->corpus, job->owner, err);
        ready = job->builders[t].citer != NULL;
    }
    if (ready)
        parallel_for(threads, job->profiles->count, OWNERS_PER_CHUNK, build_some, job);
    for (int t = 0; t < threads; t++)
        citer_free(job->builders[t].citer);
    return ready && (!job->out_of_memory || fail(err, FIRE_NO_MEMORY, "no memory for profiles"));
}

static Profiles *run(Job *job, int threads, fire_error **err)
{
    size_t owners = string_table_count(owner_names(job->corpus->reviews, job->owner));
    threads = (int)CLAMP(parallel_chunks(owners, OWNERS_PER_CHUNK), 1, (size_t)threads);

    g_autoptr(Profiles) profiles = g_new0(Profiles, 1);
    g_auto(RowIndex) index = {0};
    OwnerRows chosen = {job->corpus->reviews, job->owner, job->parts, job->fold};
    g_autofree ProfileBuilder *builders = try_new(ProfileBuilder, threads, err);
    profiles->of = try_new(Profile *, owners, err);
    if (!builders || !profiles->of || !rows_by_owner(&index, chosen, err))
        return NULL;

    profiles->count = owners;
    job->index = index;
    job->builders = builders;
    job->profiles = profiles;
    return build_all(job, threads, err) ? g_steal_pointer(&profiles) : NULL;
}

Profiles *profiles_build(const Corpus *corpus, Owner owner, Scope scope, int threads,
                         fire_error **err)
{
    unsigned parts = scope == ALL_ROWS ? ~(1U << PART_NONE) : 1U << PART_TRAIN;
    return run(&(Job){corpus, owner, parts, FOLDS, .quoted = true}, threads, err);
}

Profiles *profiles_without_fold(const Corpus *corpus, Owner owner, int fold, int threads,
                                fire_error **err)
{
    return run(&(Job){corpus, owner, 1U << PART_TRAIN, fold}, threads, err);
}

void profiles_free(Profiles *profiles)
{
    if (!profiles)
        return;
    for (size_t o = 0; o < profiles->count; o++)
        g_free(profiles->of[o]);
    g_free(profiles->of);
    g_free(profiles);
}
