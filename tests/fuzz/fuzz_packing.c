/* The mentions that a project file holds, which may be damaged. */
#include "fuzz.h"
#include "store/packing.h"

#include <math.h>

#define TEXT "Le café: très bon. Thin walls."

enum { REVIEWS = 3 };

static void check_words(size_t start, size_t end)
{
    g_assert(start <= end && end <= strlen(TEXT));
    g_assert(g_utf8_validate_len(&TEXT[start], end - start, NULL));
}

static void check_mention(const Mentions *mentions, const Mention *mention)
{
    g_assert(fabsf(mention->tone) <= 1);
    g_assert(g_utf8_validate(string_table_text(mentions->phrases, mention->topic), -1, NULL));
    check_words(mention->start, (size_t)mention->start + mention->length);
    check_words(mention->target.start, mention->target.end);
    check_words(mention->opinion.start, mention->opinion.end);
}

/* NULL if they are refused. */
static GBytes *repack(GBytes *bytes, const Reviews *reviews)
{
    g_autoptr(Mentions) mentions = mentions_new();
    if (!unpack_range(bytes, reviews, mentions, NULL))
        return NULL;
    for (size_t m = 0; m < mentions->count; m++)
        check_mention(mentions, &mentions->rows[m]);
    return pack_range(mentions, 0, mentions->reviews);
}

void fuzz(const char *bytes, size_t length)
{
    g_autoptr(Reviews) reviews = reviews_new();
    for (size_t r = 0; r < REVIEWS; r++)
        reviews_add(reviews, &(Review){.text = TEXT}, NULL, "h1", NULL, NULL);

    g_autoptr(GBytes) given = g_bytes_new(bytes, length);
    g_autoptr(GBytes) once = repack(given, reviews);
    g_autoptr(GBytes) twice = once ? repack(once, reviews) : NULL;
    g_assert(!once || (twice && g_bytes_equal(once, twice)));
}
