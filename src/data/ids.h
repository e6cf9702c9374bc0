/* Ids as a project keeps them. Whatever looks up a typed id passes it through here first. */
#pragma once

/** `typed` in Unicode's composed form, with plain single spaces. NULL stays NULL. Free it. */
char *item_id_of(const char *typed);

/** The same, except that an e-mail address becomes a hash of it, and that a name which many
 *  share ("Anonymous", "t***r", "") becomes NULL. */
char *user_id_of(const char *typed);
