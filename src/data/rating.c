#include "data/rating.h"

#include "data/column_aliases.h"

#include <math.h>

enum { LONGEST_RATING = 60 };

/* Each `take` moves *at past what it names, and the spaces after it, if that comes next. */

static void skip_spaces(const char **at)
{
    *at += strspn(*at, " \t\n");
}

/* Returns the word's place in the list, from 1, or 0. */
static int take_any(const char **at, const char *const *words)
{
    for (int w = 0; words[w]; w++)
        if (g_ascii_strncasecmp(*at, words[w], strlen(words[w])) == 0) {
            *at += strlen(words[w]);
            skip_spaces(at);
            return w + 1;
        }
    return 0;
}
#define take(at, ...) take_any(at, (const char *const[]){__VA_ARGS__, NULL})

static bool take_number(const char **at, double *number)
{
    /* strtod alone would also take "nan", "inf" and "0x5". */
    g_autofree char *digits = g_strndup(*at, strspn(*at, "0123456789.,+-eE"));
    char *end;
    *number = g_ascii_strtod(g_strdelimit(digits, ",", '.'), &end);
    *at += end - digits;
    skip_spaces(at);
    return end != digits && isfinite(*number);
}

static void take_unit(const char **at)
{
    take(at, "stars", "star", "-star", "sternen", "sterne", "stern", "étoiles", "étoile",
         "estrellas", "estrelas", "stelle", "bubbles", "points", "★", "⭐", "*");
}

static bool take_row_of_stars(const char **at, double *count)
{
    *count = 0;
    while (take(at, "★", "⭐\uFE0F", "⭐", "*"))
        (*count)++;
    while (take(at, "☆"))
        continue;
    return *count > 0;
}

static bool take_value(const char **at, double *value)
{
    *value = take(at, "one", "two", "three", "four", "five");
    return *value > 0 || take_row_of_stars(at, value) || take_number(at, value);
}

/* What a survey puts after the number: "5 - Excellent", "2 (poor)". */
static bool is_label(const char *rest)
{
    return g_regex_match_simple("^([-–:=] \\pL[\\pL ]*|\\(\\pL[\\pL ]*\\))$", rest, 0, 0);
}

bool rating_parse(const char *text, Rating *rating)
{
    if (strnlen(text, LONGEST_RATING) == LONGEST_RATING)
        return false;
    /* For full-width digits and no-break spaces. */
    g_autofree char *plain =
        g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    const char *at = plain ? plain : text;

    *rating = (Rating){0};
    skip_spaces(&at);
    take(&at, "rated", "rating:", "scored");
    if (!take_value(&at, &rating->value))
        return false;
    take_unit(&at);
    if (take(&at, "%"))
        rating->out_of = 100;
    else if (take(&at, "/", "out of", "of", "von", "sur", "su", "de", "van") &&
             (!take_value(&at, &rating->out_of) || rating->out_of < 2))
        return false;
    take_unit(&at);
    take(&at, ".", "!");
    return !*at || is_label(at);
}

bool verdict_parse(const char *text, float *stars)
{
    if (g_ascii_isdigit(text[*text == '-']))
        return false;
    *stars = g_str_has_prefix(text, "👍") || alias_rank("thumb_up", text)     ? 5
             : g_str_has_prefix(text, "👎") || alias_rank("thumb_down", text) ? 1
             : alias_rank("no_thumb", text)                                   ? 3
                                                                              : 0;
    return *stars > 0;
}

Scale rating_scale(Rating rating)
{
    return rating.out_of ? (Scale){rating.out_of > 10 ? 0 : 1, rating.out_of} : FIVE_STARS;
}

bool rating_stars(Rating rating, Scale scale, float *stars)
{
    if (rating.value < scale.worst || rating.value > scale.best ||
        (rating.out_of && rating.out_of != scale.best))
        return false;
    *stars = (float)(1 + 4 * ((rating.value - scale.worst) / (scale.best - scale.worst)));
    return true;
}

bool scale_parse(const char *text, Scale *scale, fire_error **err)
{
    const char *at = text;
    if (take_number(&at, &scale->worst) && take(&at, "-", "–", "to") &&
        take_number(&at, &scale->best) && !*at && scale->worst < scale->best &&
        isfinite(scale->best - scale->worst))
        return true;
    return fail(err, FIRE_BAD_INPUT,
                "--scale is \"%s\", expected the worst rating and then the best, as in 1-10", text);
}
