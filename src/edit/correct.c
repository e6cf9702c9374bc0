#include "edit/correct.h"

#include "aspects/corrections.h"
#include "project/access.h"
#include "store/corrections.h"
#include "store/generations.h"

enum { MAX_NAME_CHARACTERS = 60 };

static json_t *listed(const json_t *correction)
{
    const char *to = json_text_at(correction, "name");
    return json_pack("{sO ss? ss? ss? sb}", "number", json_object_get(correction, "number"),
                     "action", json_text_at(correction, "action"), "aspect",
                     json_text_at(json_object_get(correction, "aspect"), "name"), "to",
                     to ? to : json_text_at(json_object_get(correction, "into"), "name"), "applied",
                     correction_is_applied(correction));
}

static bool find_aspect(const Aspects *aspects, const char *typed, uint16_t *aspect,
                        fire_error **err)
{
    *aspect = aspect_named(aspects, typed);
    guint64 number;
    if (*aspect == NO_ASPECT && g_ascii_string_to_unsigned(typed, 10, 0, NO_ASPECT, &number, NULL))
        *aspect = number;
    return *aspect < aspects->count ||
           fail(err, FIRE_NOT_FOUND, "there is no aspect \"%s\"; `fire aspects` lists them", typed);
}

static bool set_name(json_t *correction, const Aspects *aspects, uint16_t aspect, const char *typed,
                     fire_error **err)
{
    g_autofree char *name = g_strstrip(g_strdup(typed));
    bool printable = true;
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        printable = printable && g_unichar_isprint(g_utf8_get_char(at));
    if (!*name || !printable || g_utf8_strlen(name, -1) > MAX_NAME_CHARACTERS)
        return fail(err, FIRE_BAD_INPUT, "a name must have 1 to %d printable characters",
                    MAX_NAME_CHARACTERS);

    uint16_t holder = aspect_named(aspects, name);
    if (holder != NO_ASPECT && holder != aspect)
        return fail(err, FIRE_BAD_INPUT,
                    "aspect %d is called \"%s\" already; merge the two instead", holder, name);
    json_object_set_new(correction, "name", json_string(name));
    return true;
}

static bool set_target(json_t *correction, const Aspects *aspects, uint16_t aspect,
                       const char *typed, fire_error **err)
{
    uint16_t into;
    if (!find_aspect(aspects, typed, &into, err))
        return false;
    if (into == aspect)
        return fail(err, FIRE_BAD_INPUT, "cannot merge an aspect into itself");
    if (aspects->rows[into].side != aspects->rows[aspect].side)
        return fail(err, FIRE_BAD_INPUT, "cannot merge a need with a feature");
    json_object_set_new(correction, "into", correction_subject(aspects, into));
    return true;
}

static json_t *correction_new(const Generation *generation, const char *action, const char *typed,
                              const char *other, fire_error **err)
{
    const Aspects *aspects = generation->aspects;
    uint16_t aspect;
    if (!find_aspect(aspects, typed, &aspect, err))
        return NULL;

    g_autoptr(json_t) correction =
        json_pack("{ss so}", "action", action, "aspect", correction_subject(aspects, aspect));
    bool merging = g_str_equal(action, "merge");
    if (!merging)
        correction_place(correction, generation->id, aspect);
    if (other && !(merging ? set_target : set_name)(correction, aspects, aspect, other, err))
        return NULL;
    return g_steal_pointer(&correction);
}

static bool announce(Access *access, fire_error **err)
{
    return store_set_live(access->store, access->head.generation, err) &&
           transaction_commit(access->transaction, err);
}

json_t *project_correct(fire_project *project, const char *action, const char *aspect,
                        const char *other, fire_error **err)
{
    if (!g_utf8_validate(aspect, -1, NULL) || (other && !g_utf8_validate(other, -1, NULL)))
        return fail_null(err, FIRE_BAD_INPUT, "a name must be UTF-8");
    g_autoptr(Access) access = access_write(project, err);
    if (!access || !access_load(access, err))
        return NULL;

    g_autoptr(json_t) correction = correction_new(access->generation, action, aspect, other, err);
    bool ok =
        correction && store_put_correction(access->store, correction, err) && announce(access, err);
    return ok ? listed(correction) : NULL;
}

json_t *project_undo(fire_project *project, const char *number, fire_error **err)
{
    g_autoptr(Access) access = access_write(project, err);
    g_autoptr(json_t) corrections = access ? store_corrections(access->store, err) : NULL;
    if (!corrections)
        return NULL;

    gint64 wanted = 0;
    g_ascii_string_to_signed(number, 10, 1, G_MAXINT64, &wanted, NULL);
    for (size_t c = 0; c < json_array_size(corrections); c++) {
        const json_t *correction = json_array_get(corrections, c);
        if (json_integer_value(json_object_get(correction, "number")) == wanted)
            return store_drop_correction(access->store, wanted, err) && announce(access, err)
                       ? listed(correction)
                       : NULL;
    }
    return fail_null(err, FIRE_NOT_FOUND, "there is no correction \"%s\"; give its number", number);
}

json_t *project_corrections(fire_project *project, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    g_autoptr(json_t) corrections = access ? store_corrections(access->store, err) : NULL;
    if (!corrections)
        return NULL;

    json_t *list = json_array();
    for (size_t c = 0; c < json_array_size(corrections); c++)
        json_array_append_new(list, listed(json_array_get(corrections, c)));
    return list;
}
