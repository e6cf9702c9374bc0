#include "query/assumptions.h"

#include "base/limits.h"
#include "base/resource.h"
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
    StatedNeed need = {0};
    if (!find_aspect(view, phrase, &need.aspect, err))
        return false;
    if (need.aspect != NO_ASPECT)
        assume(assumptions, (Assumption){ASSUME_STATED, need.aspect});
    need.text = g_strdup(phrase);
    g_array_append_val(assumptions->stated, need);
    return true;
}

static void describe_needs(Assumptions *assumptions, const Explainer *explainer,
                           bool lead_the_order)
{
    json_t *matched = json_array(), *unmatched = json_array();
    for (size_t n = 0; n < assumptions->stated->len; n++) {
        const StatedNeed *need = &g_array_index(assumptions->stated, StatedNeed, n);
        bool has_aspect = need->aspect != NO_ASPECT;
        if (has_aspect || need->in_words)
            json_array_append_new(
                matched,
                json_pack("{ss so? ss}", "phrase", need->text, "aspect",
                          has_aspect ? json_integer(need->aspect) : NULL, "name",
                          has_aspect ? explainer->aspects->rows[need->aspect].name : need->text));
        else
            json_array_append_new(unmatched, json_string(need->text));
    }
    bool in_score = !model_capabilities(explainer->model)->has_tones ||
                    model_stated_worth(explainer->model) > 0;
    json_decref(assumptions->needs);
    assumptions->needs =
        json_pack("{so so sb ss}", "matched", matched, "unmatched", unmatched, "in_score", in_score,
                  "order", lead_the_order ? "needs" : "score");
}

static bool find_aspect_in(void *view, const char *phrase, uint16_t *aspect, fire_error **err)
{
    return find_aspect(view, phrase, aspect, err);
}

static bool is_stated(const Assumptions *assumptions, uint16_t aspect)
{
    for (size_t n = 0; n < assumptions->stated->len; n++)
        if (g_array_index(assumptions->stated, StatedNeed, n).aspect == aspect)
            return true;
    return false;
}

Needs *assumptions_rank_needs(Assumptions *assumptions, View *view, const Ranker *ranker,
                              fire_error **err)
{
    NeedReader reader = {ranker_state(ranker, &need_signal),
                         &ranker->items,
                         view_explainer(view)->aspects,
                         view_encoder(view, err),
                         find_aspect_in,
                         view};
    if (!reader.encoder || !(reader.words || blocks_damaged(err)))
        return NULL;
    Needs *needs =
        needs_new(&reader, (StatedNeed *)assumptions->stated->data, assumptions->stated->len, err);
    for (size_t a = assumptions->rows->len; a-- > 0;) {
        Assumption assumption = g_array_index(assumptions->rows, Assumption, a);
        if (assumption.kind == ASSUME_STATED && !is_stated(assumptions, assumption.aspect))
            g_array_remove_index(assumptions->rows, a);
    }
    describe_needs(assumptions, view_explainer(view), true);
    return needs;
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

/* Cuts at punctuation and at "and", but not within a listed pair such as "fit and finish". */
static GStrv split_needs(const char *const *texts)
{
    g_autoptr(GString) pattern = g_string_new("[,;\\n，、；]|");
    g_auto(GStrv) pairs = g_strsplit(resource_text("src/query/paired_words.txt"), "\n", 0);
    for (char **pair = pairs; *pair; pair++)
        if (g_ascii_isalpha(**pair))
            g_string_append_printf(pattern, "\\b%s\\b(*SKIP)(*FAIL)|", *pair);
    g_string_append(pattern, "(?<!-)\\band\\b(?!-)");
    g_autofree char *joined = g_strjoinv(",", (char **)texts);
    return g_regex_split_simple(pattern->str, joined, G_REGEX_CASELESS, 0);
}

static bool read_needs(Assumptions *assumptions, View *view, const char *const *texts,
                       fire_error **err)
{
    g_auto(GStrv) phrases = split_needs(texts);
    for (char **phrase = phrases; *phrase; phrase++)
        if (*g_strstrip(*phrase) && !state_need(assumptions, view, *phrase, err))
            return false;
    if (assumptions->stated->len)
        describe_needs(assumptions, view_explainer(view),
                       rank_favours_needs(view_explainer(view)->model));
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

static void clear_need(void *need)
{
    g_free((char *)((StatedNeed *)need)->text);
}

Assumptions *assumptions_read(View *view, const fire_options *options, fire_error **err)
{
    const char *const *needs = options_list(options, OPT_NEEDS);
    const char *const *changes = options_list(options, OPT_WHAT_IF);
    g_autoptr(Assumptions) assumptions = g_new0(Assumptions, 1);
    assumptions->rows = g_array_new(false, false, sizeof(Assumption));
    assumptions->stated = g_array_new(false, false, sizeof(StatedNeed));
    g_array_set_clear_func(assumptions->stated, clear_need);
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
    g_array_unref(assumptions->stated);
    json_decref(assumptions->needs);
    g_free(assumptions);
}
