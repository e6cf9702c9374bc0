/* Ids as a project keeps them. Whatever looks up a typed id passes it through here first. */
#pragma once

#include "base/error.h"

/** `typed` in Unicode's composed form, with plain single spaces. NULL stays NULL. Free it. */
char *item_id_of(const char *typed);

/** The same, except that an e-mail address becomes a hash of it, and that a name which many
 *  share ("Anonymous", "t***r", "") becomes NULL. */
char *user_id_of(const char *typed);

/** The same as item_id_of, except that what stands for no id ("N/A", "1.2E+15") becomes NULL. */
char *review_id_of(const char *typed);

/** Whether a spreadsheet has saved a long id as it showed it: 8.8E+12 for 8800000000011. */
bool id_is_rounded(const char *id);

/** Refuses one that is over the limit. `what` is for the message: "item". */
bool id_check_length(const char *what, const char *typed, fire_error **err);
