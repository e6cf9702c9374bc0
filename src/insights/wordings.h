/* Counts ways to put one thing, to give the commonest. */
#pragma once

#include <glib.h>

typedef GHashTable Wordings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wordings, g_hash_table_unref)

Wordings *wordings_new(void);
void wordings_add(Wordings *wordings, const char *text);

/** The commonest that was not taken before, or NULL if it was added fewer than `least` times. It
 *  lasts as long as `wordings`. */
const char *wordings_take_commonest(Wordings *wordings, size_t least);
