#include "insights/item_changes.h"

#include <math.h>

G_STATIC_ASSERT(sizeof(TopicShift) == 76 && sizeof(ItemChange) == 48 + MOST_SHIFTS * 76);

static const double FALSE_DISCOVERY_RATE = 0.1;

double shift_move(const ItemChange *change, const TopicShift *shift)
{
    return (double)shift->after / change->reviews_after -
           (double)shift->before / change->reviews_before;
}

bool shift_came(const ItemChange *change, const TopicShift *shift)
{
    return shift_move(change, shift) > 0;
}

const char *shift_name(const TopicShift *shift, const Aspects *aspects)
{
    if (shift->aspect == NO_ASPECT)
        return shift->trait;
    return aspects->rows[shift->aspect].citable ? aspects->rows[shift->aspect].name : NULL;
}

bool change_is_shown(const ItemChange *change, const Aspects *aspects)
{
    return change->moved || (change->shift_count && shift_name(change->shifts, aspects));
}

const ItemChange *item_changes_latest(const ItemChanges *changes)
{
    for (size_t c = changes->count; c-- > 0;)
        if (changes->rows[c].moved)
            return &changes->rows[c];
    return changes->count ? &changes->rows[changes->count - 1] : NULL;
}

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The procedure of Benjamini and Hochberg (1995). */
double changes_level(GArray *small, size_t tested)
{
    g_array_sort(small, rising);
    for (size_t rank = small->len; rank > 0; rank--) {
        double p = g_array_index(small, double, rank - 1);
        if (p <= FALSE_DISCOVERY_RATE * (double)rank / (double)tested)
            return p;
    }
    return -1;
}

size_t item_changes_size(const ItemChanges *changes)
{
    return sizeof *changes + changes->count * sizeof(ItemChange);
}

static bool is_sound(const ItemChange *change, size_t aspects)
{
    bool sound = change->shift_count <= MOST_SHIFTS && change->reviews_before &&
                 change->reviews_after && isfinite(change->before + change->after);
    for (size_t s = 0; sound && s < change->shift_count; s++) {
        const TopicShift *shift = &change->shifts[s];
        sound = (shift->aspect < aspects || shift->aspect == NO_ASPECT) && abs(shift->tone) <= 1 &&
                !shift->trait[LONGEST_SHIFT_NAME] && g_utf8_validate(shift->trait, -1, NULL);
    }
    return sound;
}

ItemChanges *item_changes_from_bytes(const void *bytes, size_t size, size_t aspects)
{
    if (size % sizeof(ItemChange) != sizeof(ItemChanges))
        return NULL;
    g_autofree ItemChanges *changes = g_memdup2(bytes, size);
    bool sound = changes->count == size / sizeof(ItemChange);
    for (size_t c = 0; sound && c < changes->count; c++)
        sound = is_sound(&changes->rows[c], aspects);
    return sound ? g_steal_pointer(&changes) : NULL;
}
