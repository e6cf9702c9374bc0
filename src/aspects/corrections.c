#include "aspects/corrections.h"

static bool is_action(const json_t *correction, const char *action)
{
    return json_text_is(correction, "action", action);
}

uint16_t aspect_named(const Aspects *aspects, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    for (size_t a = 0; a < aspects->count; a++) {
        g_autofree char *folded = g_utf8_casefold(aspects->rows[a].name, -1);
        if (g_str_equal(folded, wanted))
            return a;
    }
    return NO_ASPECT;
}

void aspect_rename_freely(Aspects *aspects, size_t aspect)
{
    Aspect *row = &aspects->rows[aspect];
    char **phrase = row->phrases;
    while (*phrase && aspect_named(aspects, *phrase) != NO_ASPECT)
        phrase++;
    g_free(row->name);
    row->name = *phrase ? g_strdup(*phrase) : g_strdup_printf("aspect %zu", aspect);
}

/* Finding a correction's aspect */

json_t *correction_subject(const Aspects *aspects, size_t aspect)
{
    const Aspect *row = &aspects->rows[aspect];
    json_t *phrases = json_array();
    for (char **phrase = row->phrases; *phrase; phrase++)
        json_array_append_new(phrases, json_string(*phrase));
    return json_pack("{ss so}", "name", row->name, "phrases", phrases);
}

/* The subject's phrases must be this much of an aspect's typical mentions. Otherwise, when a fit
 * scatters a hidden aspect, whichever good one took a few of its phrases would be hidden. */
static const double LEAST_OVERLAP = 1.0 / 3;

typedef enum { OTHER, TYPICAL, WANTED } PhraseRole;

typedef struct {
    size_t typical, wanted; /* The first includes the second. */
} Votes;

static PhraseRole *roles_of(const json_t *subject, const Aspects *aspects,
                            const StringTable *phrases)
{
    PhraseRole *roles = g_new0(PhraseRole, string_table_count(phrases));
    for (size_t a = 0; a < aspects->count; a++)
        for (char **text = aspects->rows[a].phrases; *text; text++)
            if (string_table_find(phrases, *text) != NO_STRING)
                roles[string_table_find(phrases, *text)] = TYPICAL;

    const json_t *wanted = json_object_get(subject, "phrases");
    for (size_t w = 0; w < json_array_size(wanted); w++) {
        uint32_t phrase = string_table_find(phrases, json_string_value(json_array_get(wanted, w)));
        if (phrase != NO_STRING)
            roles[phrase] = WANTED;
    }
    return roles;
}

static void vote(Votes *votes, const Aspects *aspects, const PhraseRole *roles,
                 const Mention *mention)
{
    const uint16_t both[] = {mention->user_aspect, mention->item_aspect};
    for (size_t b = 0; b < G_N_ELEMENTS(both); b++) {
        uint16_t aspect = both[b];
        if (aspect == NO_ASPECT)
            continue;
        Side side = aspects->rows[aspect].side;
        uint32_t phrase = side == SIDE_TOPIC  ? mention->topic
                          : side == SIDE_NEED ? mention->need
                                              : mention->feature;
        PhraseRole role = phrase == NO_STRING ? OTHER : roles[phrase];
        votes[aspect].typical += role >= TYPICAL;
        votes[aspect].wanted += role == WANTED;
    }
}

static uint16_t locate(const json_t *subject, const Aspects *aspects, const Reviews *reviews,
                       const Mentions *mentions)
{

    g_autofree PhraseRole *roles = roles_of(subject, aspects, mentions->phrases);
    g_autofree Votes *votes = g_new0(Votes, aspects->count);
    for (size_t r = 0; r < mentions->reviews; r++)
        if (reviews->rows[r].part == PART_TRAIN)
            for (size_t m = mentions->first[r]; m < mentions->first[r + 1]; m++)
                vote(votes, aspects, roles, &mentions->rows[m]);

    uint16_t best = NO_ASPECT;
    for (size_t a = 0; a < aspects->count; a++)
        if (votes[a].wanted > (best == NO_ASPECT ? 0 : votes[best].wanted) &&
            (double)votes[a].wanted >= LEAST_OVERLAP * (double)votes[a].typical)
            best = a;
    return best;
}

void correction_place(json_t *correction, int64_t generation, uint16_t aspect)
{
    json_object_set_new(correction, "generation", json_integer(generation));
    json_object_set_new(correction, "place",
                        aspect == NO_ASPECT ? json_null() : json_integer(aspect));
}

bool correction_is_applied(const json_t *correction)
{
    return json_is_integer(json_object_get(correction, "place")) ||
           json_flag_at(correction, "merged");
}

static bool was_merged(const json_t *correction, const json_t *merges)
{
    for (size_t m = 0; m < json_array_size(merges); m++) {
        const json_t *merge = json_array_get(merges, m);
        if (json_number_at(merge, "number") == json_number_at(correction, "number"))
            return json_flag_at(merge, "merged");
    }
    return false;
}

void corrections_place_all(json_t *corrections, const json_t *merges, int64_t generation,
                           const Aspects *aspects, const Reviews *reviews, const Mentions *mentions)
{
    for (size_t c = 0; c < json_array_size(corrections); c++) {
        json_t *correction = json_array_get(corrections, c);
        if (is_action(correction, "merge"))
            json_object_set_new(correction, "merged", json_boolean(was_merged(correction, merges)));
        else
            correction_place(
                correction, generation,
                locate(json_object_get(correction, "aspect"), aspects, reviews, mentions));
    }
}

/* Renaming and hiding */

static void rename_aspect(Aspects *aspects, size_t aspect, const char *name)
{
    uint16_t holder = aspect_named(aspects, name);
    g_set_str(&aspects->rows[aspect].name, name);
    if (holder != NO_ASPECT && holder != aspect)
        aspect_rename_freely(aspects, holder);
}

void corrections_apply(const json_t *corrections, int64_t generation, Aspects *aspects)
{
    for (size_t c = 0; c < json_array_size(corrections); c++) {
        const json_t *correction = json_array_get(corrections, c);
        const json_t *place = json_object_get(correction, "place");
        size_t aspect = (size_t)json_integer_value(place);
        if (json_integer_value(json_object_get(correction, "generation")) != generation ||
            !json_is_integer(place) || aspect >= aspects->count)
            continue;
        if (is_action(correction, "rename") && json_text_at(correction, "name"))
            rename_aspect(aspects, aspect, json_text_at(correction, "name"));
        if (is_action(correction, "hide") || is_action(correction, "show"))
            aspects->rows[aspect].citable = is_action(correction, "show");
    }
}

/* Merging */

typedef struct {
    uint16_t from, into;
} Merge;

static uint16_t renumber(Merge merge, uint16_t aspect)
{
    uint16_t kept = aspect == merge.from ? merge.into : aspect;
    return kept == NO_ASPECT ? NO_ASPECT : kept - (kept > merge.from);
}

static void merge_aspects(Merge merge, Aspects *aspects)
{
    g_autoptr(Aspects) dropped = aspects_new(1);
    Aspect *from = &aspects->rows[merge.from], *into = &aspects->rows[merge.into];
    g_autoptr(GStrvBuilder) phrases = g_strv_builder_new();
    g_strv_builder_addv(phrases, (const char **)into->phrases);
    g_strv_builder_addv(phrases, (const char **)from->phrases);
    g_strfreev(into->phrases);
    into->phrases = g_strv_builder_end(phrases);
    into->mentions += from->mentions;

    dropped->rows[0] = *from;
    memmove(from, from + 1, (--aspects->count - merge.from) * sizeof *from);
}

static void carry_out(Merge merge, Aspects *aspects, Mentions *mentions, json_t *numbers)
{
    merge_aspects(merge, aspects);
    for (size_t m = 0; m < mentions->count; m++) {
        mentions->rows[m].user_aspect = renumber(merge, mentions->rows[m].user_aspect);
        mentions->rows[m].item_aspect = renumber(merge, mentions->rows[m].item_aspect);
    }
    for (size_t n = 0; n < json_array_size(numbers); n++) {
        json_t *number = json_array_get(numbers, n);
        json_integer_set(number, renumber(merge, json_integer_value(number)));
    }
}

json_t *corrections_merge(json_t *corrections, Aspects *aspects, const Reviews *reviews,
                          Mentions *mentions)
{
    json_t *numbers = json_array();
    for (size_t a = 0; a < aspects->count; a++)
        json_array_append_new(numbers, json_integer((json_int_t)a));

    for (size_t c = 0; c < json_array_size(corrections); c++) {
        json_t *correction = json_array_get(corrections, c);
        if (!is_action(correction, "merge"))
            continue;
        Merge merge = {locate(json_object_get(correction, "aspect"), aspects, reviews, mentions),
                       locate(json_object_get(correction, "into"), aspects, reviews, mentions)};
        bool merged = merge.from != NO_ASPECT && merge.into != NO_ASPECT &&
                      aspects->rows[merge.from].side == aspects->rows[merge.into].side;
        json_object_set_new(correction, "merged", json_boolean(merged));
        if (merged && merge.from != merge.into)
            carry_out(merge, aspects, mentions, numbers);
    }
    return numbers;
}
