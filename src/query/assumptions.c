#include "query/assumptions.h"

#include "base/limits.h"
#include "explain/claims.h"
#include "rank/rating_order.h"

#include <math.h>

Pair assumptions_pair(const Assumptions *assumptions, const Profile *user, const Profile *item)
{
    return (Pair){user, item, (const Assumption *)assumptions->rows->data, assumptions->rows->len};
}

/* Saying a thing twice does not double it. */
static void assume(Assumptions *assumptions, Assumption assumption)
{
    Pair pair = assumptions_pair(assumptions, NULL, NULL);
    const Assumption *earlier = assumption_about(&pair, assumption.aspect, assumption.kind);
    if (earlier)
        g_array_remove_index(assumptions->rows, earlier - pair.assumptions);
    g_array_append_val(assumptions->rows, assumption);
}

/* An aspect's own name needs no encoder. Under the paper's method only needs can be wished for. */
static uint16_t aspect_named(const Aspects *aspects, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    for (size_t a = 0; a < aspects->count; a++) {
        g_autofree char *found = g_utf8_casefold(aspects->rows[a].name, -1);
        if (aspects->rows[a].side != SIDE_FEATURE && g_str_equal(found, wanted))
            return (uint16_t)a;
    }
    return NO_ASPECT;
}

static bool find_aspect(View *view, const char *phrase, uint16_t *aspect, fire_error **err)
{
    const Aspects *aspects = view_explainer(view)->aspects;
    *aspect = aspect_named(aspects, phrase);
    if (*aspect == NO_ASPECT && !view_match(view, phrase, aspect, err))
        return false;
    if (*aspect != NO_ASPECT && !aspects->rows[*aspect].citable)
        *aspect = NO_ASPECT;
    return true;
}

static bool state_need(Assumptions *assumptions, View *view, const char *phrase, fire_error **err)
{
    uint16_t aspect = NO_ASPECT;
    if (!find_aspect(view, phrase, &aspect, err))
        return false;
    if (aspect == NO_ASPECT) {
        json_array_append_new(json_object_get(assumptions->needs, "unmatched"),
                              json_string(phrase));
        return true;
    }
    assume(assumptions, (Assumption){ASSUME_STATED, aspect});
    json_array_append_new(json_object_get(assumptions->needs, "matched"),
                          json_pack("{ss si ss}", "phrase", phrase, "aspect", aspect, "name",
                                    view_explainer(view)->aspects->rows[aspect].name));
    return true;
}

/* Each phrase costs a run of the encoder, so their length and number are limited. */
static bool check_size(const char *const *texts, const char *what, fire_error **err)
{
    size_t bytes = 0;
    for (; *texts; texts++)
        bytes += strlen(*texts) + 1;
    return bytes <= MAX_ASSUMPTION_BYTES + 1 ||
           fail(err, FIRE_BAD_INPUT, "%s take %zu bytes, expected at most %d", what, bytes - 1,
                MAX_ASSUMPTION_BYTES);
}

static bool read_needs(Assumptions *assumptions, View *view, const char *const *texts,
                       fire_error **err)
{
    const Model *model = view_explainer(view)->model;
    g_autofree char *joined = g_strjoinv(",", (char **)texts);
    g_auto(GStrv) phrases =
        g_regex_split_simple("[,;\\n，、；]|\\band\\b", joined, G_REGEX_CASELESS, 0);
    for (char **phrase = phrases; *phrase; phrase++) {
        if (!*g_strstrip(*phrase))
            continue;
        if (!assumptions->needs)
            assumptions->needs =
                json_pack("{s[] s[] sb ss}", "matched", "unmatched", "in_score",
                          !model_capabilities(model)->has_tones || model_stated_worth(model) > 0,
                          "order", rank_favours_needs(model) ? "needs" : "score");
        if (!state_need(assumptions, view, *phrase, err))
            return false;
    }
    return true;
}

static bool read_aspect(View *view, const char *text, uint16_t *aspect, fire_error **err)
{
    const Aspects *aspects = view_explainer(view)->aspects;
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &number, NULL))
        *aspect = number < aspects->count && aspects->rows[number].citable ? number : NO_ASPECT;
    else if (!find_aspect(view, text, aspect, err))
        return false;
    return *aspect != NO_ASPECT ||
           fail(err, FIRE_NOT_FOUND, "\"%s\" is no aspect that can be cited; see `fire aspects`",
                text);
}

static bool read_tone(const Model *model, const char *text, Assumption *change, fire_error **err)
{
    if (g_ascii_strcasecmp(text, "mute") == 0) {
        change->kind = ASSUME_MUTED;
        return true;
    }
    if (!model_capabilities(model)->has_tones)
        return fail(err, FIRE_BAD_INPUT, "the paper's method knows no tone, so it can only mute");

    char *end = NULL;
    double tone = g_ascii_strtod(text, &end);
    if (g_ascii_strcasecmp(text, "average") == 0)
        tone = model_aspect_stats(model, change->aspect).tone;
    else if (g_ascii_strcasecmp(text, "good") == 0)
        tone = 1;
    else if (g_ascii_strcasecmp(text, "bad") == 0)
        tone = -1;
    else if (end == text || *end || !(fabs(tone) <= 1))
        return fail(err, FIRE_BAD_INPUT,
                    "the tone is \"%s\", expected -1 to 1, good, bad, average or mute", text);
    change->tone = (float)tone;
    return true;
}

static bool read_change(Assumptions *assumptions, View *view, const char *text, fire_error **err)
{
    g_autofree char *name = g_strdup(text);
    char *tone = strrchr(name, '=');
    if (!tone || tone == name)
        return fail(err, FIRE_BAD_INPUT, "the what-if is \"%s\", expected ASPECT=TONE", text);
    *tone++ = '\0';

    Assumption change = {ASSUME_TONE};
    if (!read_aspect(view, g_strstrip(name), &change.aspect, err) ||
        !read_tone(view_explainer(view)->model, g_strstrip(tone), &change, err))
        return false;
    assume(assumptions, change);
    return true;
}

Assumptions *assumptions_read(View *view, const fire_options *options, fire_error **err)
{
    const char *const *needs = options_list(options, OPT_NEEDS);
    const char *const *changes = options_list(options, OPT_WHAT_IF);
    g_autoptr(Assumptions) assumptions = g_new0(Assumptions, 1);
    assumptions->rows = g_array_new(false, false, sizeof(Assumption));
    if (!check_size(needs, "the needs", err) || !check_size(changes, "the what-ifs", err) ||
        (*needs && !read_needs(assumptions, view, needs, err)))
        return NULL;
    for (; *changes; changes++)
        if (!read_change(assumptions, view, *changes, err))
            return NULL;
    return g_steal_pointer(&assumptions);
}

void assumptions_free(Assumptions *assumptions)
{
    if (!assumptions)
        return;
    g_array_unref(assumptions->rows);
    json_decref(assumptions->needs);
    g_free(assumptions);
}
