/* User ids that a shop gives to many people: 0 for every guest, or one address for every import. */
#pragma once

#include "base/options.h"
#include "data/reviews.h"

/** Whether shops use this id for someone who has no account. */
bool is_guest_id(const char *user);

/** Finds the ids that wrote more of one item than a person would, and warns of them. A guest's id
 *  is taken off its reviews, and any other then counts as a name. Returns whether one was taken
 * off. */
bool shared_users_mark(Reviews *reviews, const fire_options *options);
