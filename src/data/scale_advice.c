#include "data/scale_advice.h"

enum { ENOUGH_FOR_GIVEN = 10, ENOUGH_FOR_ASSUMED = 50 };

#define IF_UNRATED(scale) "--scale " scale " if 0 means not rated, which skips those rows"

/* The first that holds the ratings is taken. */
static const struct {
    Scale scale;
    const char *advice;
} usual[] = {
    {{0, 1}, "give --scale 0-1 if 0 is the worst rating and 1 the best"},
    {{-1, 1}, "give --scale=-1-1 if -1 is the worst rating and 1 the best"},
    {{0.5, 5}, "give --scale 0.5-5 if half a star is the worst rating"},
    {{0, 5}, "give " IF_UNRATED("1-5") ", or --scale 0-5 if 0 is the worst rating"},
    {{1, 7}, "give the ends of the whole scale, such as --scale 1-10 or --scale 1-7"},
    {{1, 10}, "give --scale 1-10, or 0-10 if the site allows a 0"},
    {{0, 10}, "give " IF_UNRATED("1-10") ", or --scale 0-10 if 0 is the worst rating"},
    {{-1, 5}, "give --scale 1-5 if less means not rated, which skips those rows"},
    {{0, 20}, "give the ends of the whole scale, such as --scale 0-20"},
    {{10, 50}, "give --scale 10-50 if 50 stands for five stars, or --scale 0-100 for percent"},
    {{0, 100}, "give --scale 0-100, or --scale 20-100 if 20 stands for one star"},
};

const char *scale_advice(Scale seen)
{
    for (size_t u = 0; u < G_N_ELEMENTS(usual); u++)
        if (seen.worst >= usual[u].scale.worst && seen.best <= usual[u].scale.best)
            return usual[u].advice;
    return "if this is the rating's column, give the worst and the best rating that the site "
           "allows, as in --scale 1-10; if not, name it with --rating-column";
}

char *scale_doubt(Scale scale, bool given, Scale seen, size_t count)
{
    if (given && count >= ENOUGH_FOR_GIVEN && scale.best >= 10 && seen.best <= FIVE_STARS.best)
        return g_strdup_printf("has no rating above %g, yet --scale is %g-%g", seen.best,
                               scale.worst, scale.best);
    if (given && scale.worst > 1 && scale.worst > scale.best / 4)
        return g_strdup_printf("is read with %g as one star; --scale wants the worst rating that "
                               "the site allows, not the worst in the file",
                               scale.worst);
    if (!given && count >= ENOUGH_FOR_ASSUMED && seen.best <= 3 && scale.best == FIVE_STARS.best)
        return g_strdup_printf("has no rating above %g; if its scale is not 1-5, give --scale",
                               seen.best);
    return NULL;
}
