#include "profile/profile.h"

#include <math.h>

size_t profile_size(const Profile *profile)
{
    return sizeof *profile + profile->count * sizeof(AspectTotals);
}

static bool tallies_are_sound(const Profile *profile, size_t aspects)
{
    for (size_t t = 0; t < profile->count; t++) {
        const AspectTotals *totals = &profile->totals[t];
        if (totals->aspect >= aspects || (t && totals->aspect <= totals[-1].aspect) ||
            !isfinite(totals->tone_sum) || !isfinite(totals->rating_sum) ||
            !isfinite(totals->tone_covariance))
            return false;
    }
    return true;
}

Profile *profile_from_bytes(const void *bytes, size_t size, size_t aspects, fire_error **err)
{
    g_autofree Profile *profile = size >= sizeof(Profile) ? g_memdup2(bytes, size) : NULL;
    if (!profile || profile_size(profile) != size || !isfinite(profile->rating_sum) ||
        !isfinite(profile->residual_sum) || !tallies_are_sound(profile, aspects))
        return fail_null(err, FIRE_BAD_INPUT, "a profile is damaged");
    return g_steal_pointer(&profile);
}

const AspectTotals *profile_totals(const Profile *profile, size_t aspect)
{
    static const AspectTotals none;
    size_t low = 0;
    size_t high = profile ? profile->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (profile->totals[middle].aspect == aspect)
            return &profile->totals[middle];
        if (profile->totals[middle].aspect < aspect)
            low = middle + 1;
        else
            high = middle;
    }
    return &none;
}

size_t profile_votes(const Profile *profile)
{
    size_t votes = 0;
    for (size_t t = 0; profile && t < profile->count; t++)
        votes += profile->totals[t].mentions;
    return votes;
}
