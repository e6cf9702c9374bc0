#include "profile/combine.h"

static double mean_residual(const Profile *profile)
{
    return profile->reviews ? profile->residual_sum / profile->reviews : 0;
}

/* sum of tone * (residual - mean) = the same about the profile's own mean + tone_sum * (own - mean)
 */
static double covariance_about(const Profile *profile, const AspectTotals *totals, double mean)
{
    return totals->tone_covariance + totals->tone_sum * (mean_residual(profile) - mean);
}

static AspectTotals combine_totals(const Profile *base, const Profile *change, int sign,
                                   uint32_t aspect, double mean)
{
    const AspectTotals *a = profile_totals(base, aspect), *b = profile_totals(change, aspect);
    return (AspectTotals){
        aspect,
        a->mentions + sign * b->mentions,
        a->praise + sign * b->praise,
        a->complaints + sign * b->complaints,
        a->tone_sum + (float)sign * b->tone_sum,
        a->rating_sum + (float)sign * b->rating_sum,
        covariance_about(base, a, mean) + sign * covariance_about(change, b, mean),
        a->best_praise.review || sign < 0 ? a->best_praise : b->best_praise,
        a->best_complaint.review || sign < 0 ? a->best_complaint : b->best_complaint,
    };
}

static uint32_t aspect_at(const Profile *profile, size_t place)
{
    return place < profile->count ? profile->totals[place].aspect : UINT32_MAX;
}

Profile *profile_combine(const Profile *base, const Profile *change, int sign)
{
    if (!change)
        return g_memdup2(base, profile_size(base));
    Profile *sum = g_malloc(profile_size(base) + profile_size(change));
    *sum = (Profile){base->reviews + sign * change->reviews, 0,
                     base->rating_sum + sign * change->rating_sum,
                     base->residual_sum + sign * change->residual_sum};
    for (size_t b = 0, c = 0; b < base->count || c < change->count;) {
        uint32_t aspect = MIN(aspect_at(base, b), aspect_at(change, c));
        b += aspect_at(base, b) == aspect;
        c += aspect_at(change, c) == aspect;
        sum->totals[sum->count] = combine_totals(base, change, sign, aspect, mean_residual(sum));
        sum->count += sum->totals[sum->count].mentions > 0;
    }
    return sum;
}

bool profile_cites_any(const Profile *profile, const Reviews *reviews)
{
    for (size_t r = 0; r < reviews->count; r++)
        for (size_t t = 0; t < profile->count; t++)
            if (profile->totals[t].best_praise.review == reviews->rows[r].id ||
                profile->totals[t].best_complaint.review == reviews->rows[r].id)
                return true;
    return false;
}
