/* A profile after some reviews have come or gone, without reading the others. */
#pragma once

#include "profile/profile.h"

/** `base` with the totals of `change` added, or taken away if `sign` is -1; then `change` must be
 * of fewer reviews, all of them in `base`. The quotes stay, and `change` gives those that `base`
 * lacks. `change` may be NULL. For g_free. */
Profile *profile_combine(const Profile *base, const Profile *change, int sign);

/** Whether the profile points to a quote in any of the reviews. */
bool profile_cites_any(const Profile *profile, const Reviews *reviews);
