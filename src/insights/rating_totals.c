#include "insights/rating_totals.h"

#include <math.h>

void rating_totals_add(RatingTotals *totals, double rating)
{
    totals->count++;
    totals->sum += rating;
    totals->squares += rating * rating;
    totals->bad += sentiment_of(rating) == NEGATIVE;
}

RatingTotals rating_totals_of(const Reviews *reviews, RowSet set)
{
    RatingTotals totals = {0};
    for (size_t r = 0; r < set.count; r++)
        rating_totals_add(&totals, reviews->rows[set.rows[r]].rating);
    return totals;
}

json_t *rating_totals_to_json(RatingTotals totals)
{
    return json_pack("{sI so sI}", "reviews", (json_int_t)totals.count, "rating",
                     totals.count ? json_real(totals.sum / totals.count) : json_null(),
                     "bad_reviews", (json_int_t)totals.bad);
}

static double squared_deviations(RatingTotals totals)
{
    return fmax(totals.squares - totals.sum * totals.sum / totals.count, 0);
}

/* Student's t at 97.5%, by the first terms of its expansion in 1 / degrees. */
static double t_quantile(double degrees)
{
    return 1.96 + (2.37 + (2.82 + 2.56 / degrees) / degrees) / degrees;
}

/* stars = share * gap, whose variance is by the delta method. A few reviews may all agree by
 * chance, so each side's variance takes in one review's worth of the whole's. */
StarEffect star_effect(RatingTotals all, RatingTotals part)
{
    RatingTotals rest = {all.count - part.count, all.sum - part.sum, all.squares - part.squares};
    if (rest.count == 0)
        return (StarEffect){0, NAN};
    double share = part.count / all.count, gap = part.sum / part.count - rest.sum / rest.count;
    double whole = squared_deviations(all) / (all.count - 1);
    double of_gap = (squared_deviations(part) + whole) / (part.count * part.count) +
                    (squared_deviations(rest) + whole) / (rest.count * rest.count);
    double variance = share * share * of_gap + gap * gap * share * (1 - share) / all.count;
    return (StarEffect){share * gap, t_quantile(fmin(part.count, rest.count)) * sqrt(variance)};
}
