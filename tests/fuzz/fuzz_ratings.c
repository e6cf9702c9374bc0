#include "data/rating.h"
#include "fuzz.h"

static void check_on(Rating rating, Scale scale)
{
    float stars;
    if (rating_stars(rating, scale, &stars))
        g_assert(stars >= 1 && stars <= 5);
}

void fuzz(const char *bytes, size_t length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    Rating rating;
    if (rating_parse(text, &rating)) {
        check_on(rating, rating_scale(rating));
        check_on(rating, FIVE_STARS);
    }

    Scale scale;
    if (scale_parse(text, &scale, NULL)) {
        float worst, best;
        g_assert(rating_stars((Rating){scale.worst}, scale, &worst) && worst == 1);
        g_assert(rating_stars((Rating){scale.best}, scale, &best) && best == 5);
    }
}
